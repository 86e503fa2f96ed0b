package mandelbrot.internal.compare.report.files;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import mandelbrot.internal.compare.judge.Change;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.process.Usage;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;

/** Results as JSON: hyperfine's fields, and beside them all that is needed to read them again. */
public final class JsonReport {
  /** Rises only when a field goes or changes its meaning. */
  static final int FORMAT_VERSION = 1;

  private static final Gson GSON =
      new GsonBuilder().serializeNulls().disableHtmlEscaping().setPrettyPrinting().create();

  private JsonReport() {}

  static String of(Report report) {
    return text(tree(report));
  }

  static String text(JsonObject json) {
    return GSON.toJson(json) + "\n";
  }

  static JsonObject tree(Report report) {
    Results results = report.results();
    JsonObject json = new JsonObject();
    json.addProperty("format_version", FORMAT_VERSION);
    json.addProperty("mode", nameOf(results.mode()));
    json.addProperty("output", outputOf(results));
    json.addProperty("metric", nameOf(report.metric()));
    json.addProperty("title", results.details().title());
    json.add("lineup", GSON.toJsonTree(results.details().lineup()));
    json.add("warnings", GSON.toJsonTree(results.details().warnings()));
    json.addProperty("interrupted", results.interrupted());
    json.add("machine", GSON.toJsonTree(results.machine()));
    json.add("results", list(report.ranked(), JsonReport::result));
    json.add("failures", list(results.failures(), JsonReport::failure));
    Changes changes = report.changes();
    if (changes != null) {
      json.add("baseline", baseline(changes));
    }
    return json;
  }

  /** How files spell a constant: WHOLE_PROCESS is whole-process. */
  public static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Null for JMH, whose renders write nothing. */
  static @Nullable String outputOf(Results results) {
    return results.mode() == Results.Mode.JMH ? null : nameOf(results.output());
  }

  private static void addRatio(JsonObject json, String name, @Nullable Ratio ratio) {
    Ratio.Interval interval = ratio == null ? null : ratio.interval();
    json.addProperty(name, ratio == null ? null : ratio.value());
    json.addProperty(name + "_low", interval == null ? null : interval.low());
    json.addProperty(name + "_high", interval == null ? null : interval.high());
  }

  private static JsonObject baseline(Changes changes) {
    JsonObject json = new JsonObject();
    json.add("machine", GSON.toJsonTree(changes.before().machine()));
    json.addProperty("output", outputOf(changes.before()));
    json.addProperty("fail_if_slower", changes.percent());
    json.add("gate_failures", GSON.toJsonTree(changes.gateFailures()));
    json.add("changes", list(changes.matched(), JsonReport::change));
    json.add("new", list(changes.added(), Entry::name));
    json.add("not_run", GSON.toJsonTree(changes.notRun()));
    return json;
  }

  static JsonObject change(Change change) {
    JsonObject json = new JsonObject();
    json.addProperty("command", change.name());
    json.addProperty("settings_before", change.settingsBefore());
    addRatio(json, "change", change.ratio());
    json.addProperty("baseline_median", change.medianBefore());
    json.addProperty("baseline_value", change.valueBefore());
    json.addProperty("verdict", change.verdict().words);
    json.addProperty("regression", change.verdict() == Change.Verdict.REGRESSION);
    return json;
  }

  private static <T> JsonElement list(List<T> items, Function<T, Object> json) {
    return GSON.toJsonTree(items.stream().map(json).toList());
  }

  static JsonObject result(RankedEntry ranked) {
    TimedEntry timed = ranked.timed();
    DescriptiveStatistics statistics = timed.times().statistics();
    List<Double> times = timed.times().values();
    List<Usage.Resources> resources = timed.resources();
    JsonObject json = entry(ranked.entry());
    json.addProperty("digest", timed.digest());
    json.addProperty("mean", statistics.getMean());
    json.addProperty("stddev", timed.times().standardDeviation());
    json.addProperty("median", timed.times().median());
    json.addProperty("user", timed.mean(Usage.Resources::userSeconds));
    json.addProperty("system", timed.mean(Usage.Resources::systemSeconds));
    json.addProperty("min", statistics.getMin());
    json.addProperty("max", statistics.getMax());
    json.add("times", GSON.toJsonTree(times));
    if (!resources.isEmpty()) {
      json.add(
          "memory_usage_byte",
          GSON.toJsonTree(resources.stream().map(Usage.Resources::peakRssBytes).toList()));
    }
    if (Metric.CPU.isKnownFor(timed)) {
      json.add("user_times", list(resources, Usage.Resources::userSeconds));
      json.add("system_times", list(resources, Usage.Resources::systemSeconds));
    }
    json.addProperty("race", timed.race());
    // Any other exit code would have made the entry a failure.
    json.add("exit_codes", GSON.toJsonTree(Collections.nCopies(times.size(), 0)));
    json.addProperty("first_run", timed.firstSeconds());
    addRatio(json, "ratio", Objects.requireNonNullElse(ranked.ratio(), new Ratio(1, null)));
    json.addProperty("clear", ranked.clear());
    TimedEntry reference = ranked.reference();
    json.addProperty("reference", reference == null ? null : reference.entry().name());
    json.add("profile", GSON.toJsonTree(timed.profile()));
    return json;
  }

  static JsonObject failure(FailedEntry failure) {
    JsonObject json = entry(failure.entry());
    json.addProperty("status", failure.status());
    json.add("diagnosis", GSON.toJsonTree(failure.diagnosis()));
    return json;
  }

  static JsonObject entry(Entry entry) {
    JsonObject parameters = new JsonObject();
    parameters.addProperty("program", entry.program());
    for (Dimension dimension : Dimension.values()) {
      String value = entry.key().get(dimension);
      if (value != null && !(dimension == Dimension.FLAGS && value.equals(Key.NO_FLAGS))) {
        parameters.addProperty(dimension.parameter(), value);
      }
    }
    JsonObject json = new JsonObject();
    json.addProperty("command", entry.name());
    json.addProperty("class", entry.category().label());
    json.add("parameters", parameters);
    Recipe recipe = entry.recipe();
    json.addProperty("command_line", recipe.commandLine());
    json.addProperty("build", recipe.build());
    json.addProperty("jvm_flags", entry.key().jvmFlags().isEmpty() ? null : entry.key().jvmFlags());
    json.addProperty("start", nameOf(recipe.start()));
    return json;
  }
}
