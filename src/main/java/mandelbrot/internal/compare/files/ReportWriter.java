package mandelbrot.internal.compare.files;

import com.google.gson.JsonArray;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Revision;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.compare.verdicts.Ranking;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.process.Usage;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;

/** Results as JSON: hyperfine's fields, and beside them all that {@link SavedReport} reads. */
final class ReportWriter {
  /** Rises only when a field goes or changes its meaning. */
  static final int FORMAT_VERSION = 1;

  private ReportWriter() {}

  static JsonObject tree(Report report) {
    Results results = report.results();
    List<String> lineup = results.entries().stream().map(Entry::name).toList();
    JsonObject json = new JsonObject();
    put(json, "format_version", FORMAT_VERSION);
    Conditions conditions = results.conditions();
    put(json, "mode", conditions.mode());
    put(json, "output", output(conditions));
    put(json, "metric", report.metric());
    put(json, "title", report.title());
    put(json, "races", races(results));
    put(json, "lineup", lineup);
    put(json, "references", lineup.stream().filter(report.references()::contains).toList());
    put(json, "warnings", results.warnings().stream().map(Warning::fact).toList());
    put(json, "interrupted", results.interrupted());
    put(json, "machine", conditions.machine());
    JsonArray timed = new JsonArray();
    for (Ranking ranking : report.rankings()) {
      ranking.rows().forEach(row -> timed.add(result(row, ranking, report)));
    }
    json.add("results", timed);
    put(json, "failures", results.failures().stream().map(one -> failure(one, results)).toList());
    if (report.changes() != null) {
      put(json, "baseline", SavedChanges.of(report.changes()));
    }
    return json;
  }

  /** Null for warm times, to which it does not apply. */
  static @Nullable Output output(Conditions conditions) {
    return conditions.mode() == Mode.JMH ? null : conditions.output();
  }

  private static List<JsonObject> races(Results results) {
    List<JsonObject> races = new ArrayList<>();
    for (Race race : results.races()) {
      SavedRace saved = SavedRace.of(race, races.size() + 1, results.isMerged());
      JsonObject json = Json.GSON.toJsonTree(saved).getAsJsonObject();
      List.of("machine", "output", "interrupted")
          .forEach(name -> json.asMap().remove(name, JsonNull.INSTANCE));
      put(json, "revisions", race.revisions().stream().map(ReportWriter::revision).toList());
      races.add(json);
    }
    return races;
  }

  private static JsonObject revision(Revision revision) {
    JsonObject json = new JsonObject();
    put(json, "name", revision.name());
    put(json, "commit", revision.commit().hash());
    put(json, "date", revision.date());
    put(json, "subject", revision.subject());
    List<Row> rows = revision.rows();
    put(json, "results", Row.only(Timed.class, rows).stream().map(ReportWriter::runs).toList());
    put(
        json,
        "failures",
        Row.only(Failed.class, rows).stream().map(ReportWriter::failure).toList());
    return json;
  }

  /** What was measured. */
  private static JsonObject runs(Timed timed) {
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

    // Any other exit code would have made the entry a failure.
    put(json, "exit_codes", Collections.nCopies(timed.runs().size(), 0));
    put(json, "first_run", timed.firstSeconds());
    put(json, "profile", timed.profile());
    timed.findings().allocatedBytes().ifPresent(bytes -> put(json, "allocated_bytes", bytes));
    return json;
  }

  /** The same, and its place among its rivals. */
  static JsonObject result(Timed timed, Ranking ranking, Report report) {
    JsonObject json = runs(timed);
    put(json, "race", report.results().numberOfRace(timed.entry()));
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
    return json;
  }

  static JsonObject failure(Failed failure, Results results) {
    JsonObject json = failure(failure);
    put(json, "race", results.numberOfRace(failure.entry()));
    return json;
  }

  private static JsonObject failure(Failed failure) {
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
