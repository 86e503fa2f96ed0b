package mandelbrot.internal.compare.files;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.Collections;
import java.util.List;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ranking;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Results.Warning;
import mandelbrot.internal.process.Usage;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;

/** Results as JSON: hyperfine's fields, and beside them all that {@link SavedRace} reads. */
final class JsonReport {
  /** Rises only when a field goes or changes its meaning. */
  static final int FORMAT_VERSION = 1;

  private JsonReport() {}

  static JsonObject tree(Report report) {
    Results results = report.results();
    List<String> lineup = results.entries().stream().map(Entry::name).toList();
    JsonObject json = new JsonObject();
    put(json, "format_version", FORMAT_VERSION);
    put(json, "mode", results.mode());
    put(json, "output", results.mode() == Results.Mode.JMH ? null : results.output());
    put(json, "metric", report.metric());
    put(json, "title", report.title());
    put(json, "races", results.origins());
    put(json, "lineup", lineup);
    put(json, "references", lineup.stream().filter(report.references()::contains).toList());
    put(json, "warnings", results.warnings().stream().map(Warning::fact).toList());
    put(json, "interrupted", results.interrupted());
    put(json, "machine", results.machine());
    JsonArray timed = new JsonArray();
    for (Ranking ranking : report.rankings()) {
      ranking.rows().forEach(row -> timed.add(result(row, ranking, report)));
    }
    json.add("results", timed);
    put(json, "failures", results.failures().stream().map(JsonReport::failure).toList());
    if (report.changes() != null) {
      put(json, "baseline", report.changes());
    }
    return json;
  }

  static JsonObject result(Timed timed, Ranking ranking, Report report) {
    DescriptiveStatistics statistics = Metric.WALL.statistics(timed);
    List<Usage.Resources> used = timed.resources();
    JsonObject json = entry(timed.entry());
    put(json, "digest", timed.digest());
    put(json, "mean", statistics.getMean());
    put(json, "stddev", statistics.getN() < 2 ? null : statistics.getStandardDeviation());
    put(json, "median", timed.median());
    put(json, "user", timed.mean(Usage.Resources::userSeconds));
    put(json, "system", timed.mean(Usage.Resources::systemSeconds));
    put(json, "min", statistics.getMin());
    put(json, "max", statistics.getMax());
    put(json, "times", timed.times());
    if (!used.isEmpty()) {
      put(json, "memory_usage_byte", used.stream().map(Usage.Resources::peakRssBytes).toList());
    }
    if (Metric.CPU.isKnownFor(timed)) {
      put(json, "user_times", used.stream().map(Usage.Resources::userSeconds).toList());
      put(json, "system_times", used.stream().map(Usage.Resources::systemSeconds).toList());
    }
    put(json, "race", timed.race());
    // Any other exit code would have made the entry a failure.
    put(json, "exit_codes", Collections.nCopies(timed.runs().size(), 0));
    put(json, "first_run", timed.firstSeconds());
    put(json, "estimate", report.metric().value(timed));
    Ratio ratio = ranking.ratio(timed, ranking.base());
    Ratio.Interval interval = timed.equals(ranking.base()) ? null : ratio.interval();
    put(json, "ratio", ratio.value());
    put(json, "ratio_low", interval == null ? null : interval.low());
    put(json, "ratio_high", interval == null ? null : interval.high());
    put(json, "clear", ratio.clear());
    Timed reference = ranking.reference();
    put(json, "reference", reference == null ? null : reference.entry().name());
    put(json, "left_cores", timed.leftItsCores());
    // Without its verdict, a file must still say that a gate has rejected these times.
    if (timed.rejected() && report.changes() == null) {
      put(json, "rejected", true);
    }
    put(json, "profile", timed.profile());
    return json;
  }

  static JsonObject failure(Failed failure) {
    JsonObject json = entry(failure.entry());
    put(json, "status", failure.status());
    put(json, "diagnosis", failure.diagnosis());
    return json;
  }

  static JsonObject entry(Entry entry) {
    Key key = entry.key();
    JsonObject parameters = new JsonObject();
    put(parameters, "program", entry.program());
    for (Dimension dimension : Dimension.values()) {
      String value = key.get(dimension);
      if (value != null && !(dimension == Dimension.FLAGS && value.equals(Key.NO_FLAGS))) {
        put(parameters, dimension.parameter(), value);
      }
    }
    JsonObject json = new JsonObject();
    put(json, "command", entry.name());
    put(json, "class", entry.category());
    json.add("parameters", parameters);
    put(json, "path", key.path().isEmpty() ? null : key.path());
    put(json, "command_line", entry.recipe().commandLine());
    put(json, "build", entry.recipe().build());
    put(json, "jvm_flags", key.jvmFlags().isEmpty() ? null : key.jvmFlags());
    put(json, "start", entry.recipe().start());
    return json;
  }

  static void put(JsonObject json, String name, @Nullable Object value) {
    json.add(name, Json.GSON.toJsonTree(value));
  }
}
