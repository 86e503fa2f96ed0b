package mandelbrot.internal.compare.report.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.judge.Change;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.text.Printable;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;

/** Results as CSV: a row for each entry, timed or failed, starting with hyperfine's columns. */
final class CsvReport {
  private static final List<String> COLUMNS =
      List.of(
          "command",
          "mean",
          "stddev",
          "median",
          "user",
          "system",
          "min",
          "max",
          "parameter_program",
          "parameter_size",
          "parameter_threads",
          "parameter_jdk",
          "class",
          "mode",
          "status",
          "rank",
          "runs",
          "peak_rss_bytes",
          "megapixels_per_second",
          "ratio",
          "ratio_low",
          "ratio_high",
          "digest",
          "diagnosis",
          "output",
          "command_line",
          "build",
          "jvm_flags",
          "start",
          "first_run",
          "profile",
          "reference",
          "baseline_median",
          "change",
          "change_low",
          "change_high",
          "verdict",
          "regression");
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

  private CsvReport() {}

  static String of(Report report) {
    Results results = report.results();
    Map<Entry, Map<String, @Nullable Object>> rows = new LinkedHashMap<>();
    for (RankedEntry standing : report.standings()) {
      addTimes(rows.computeIfAbsent(standing.entry(), e -> row(e, results, "ok")), standing);
    }
    for (FailedEntry failure : results.failures()) {
      rows.computeIfAbsent(failure.entry(), e -> row(e, results, failure.status()))
          .put("diagnosis", String.join(" ", failure.diagnosis()));
    }
    List<Map<String, @Nullable Object>> lines = new ArrayList<>(rows.values());
    Changes changes = report.changes();
    if (changes != null) {
      for (Change change : changes.matched()) {
        requireNonNull(rows.get(change.now().entry())).putAll(JsonReport.changeFields(change));
      }
      changes.added().forEach(entry -> requireNonNull(rows.get(entry)).put("verdict", "new"));
      for (TimedEntry former : changes.before().timed()) {
        if (!changes.notRun().contains(former.entry().name())) {
          continue;
        }
        Map<String, @Nullable Object> row = row(former.entry(), changes.before(), "not run");
        row.put("baseline_median", former.times().median());
        lines.add(row);
      }
    }
    return line(COLUMNS) + lines.stream().map(CsvReport::line).collect(joining());
  }

  private static Map<String, @Nullable Object> row(Entry entry, Results results, String status) {
    Map<String, @Nullable Object> row = new HashMap<>();
    row.put("command", entry.name());
    row.put("parameter_program", entry.program());
    row.put("parameter_size", entry.size());
    row.put("parameter_threads", entry.threads());
    row.put("parameter_jdk", entry.jdk());
    row.put("class", entry.category().label());
    row.put("mode", JsonReport.nameOf(results.mode()));
    row.put("output", JsonReport.outputOf(results));
    row.put("status", status);
    Recipe recipe = entry.recipe();
    row.put("command_line", recipe.commandLine());
    row.put("build", recipe.build());
    row.put("jvm_flags", recipe.jvmFlags());
    row.put("start", JsonReport.nameOf(recipe.start()));
    return row;
  }

  private static void addTimes(Map<String, @Nullable Object> row, RankedEntry standing) {
    DescriptiveStatistics statistics = standing.timed().times().statistics();
    row.put("mean", statistics.getMean());
    row.put("stddev", standing.standardDeviation());
    row.put("median", standing.median());
    row.put("user", standing.mean(Usage.Resources::userSeconds));
    row.put("system", standing.mean(Usage.Resources::systemSeconds));
    row.put("min", statistics.getMin());
    row.put("max", statistics.getMax());
    row.put("rank", standing.rank());
    row.put("runs", statistics.getN());
    row.put("peak_rss_bytes", standing.peakRssBytes());
    row.put("megapixels_per_second", standing.megapixelsPerSecond());
    row.putAll(JsonReport.ratioFields(standing));
    row.put("digest", standing.timed().digest());
    row.put("first_run", standing.timed().firstSeconds());
    row.put("profile", String.join("\n", standing.timed().profile()));
  }

  private static String line(Map<String, @Nullable Object> row) {
    return line(COLUMNS.stream().map(column -> cell(row.get(column))).toList());
  }

  private static String line(List<String> cells) {
    return CSVFormat.RFC4180.format(cells.toArray()) + "\n";
  }

  private static String cell(@Nullable Object value) {
    if (value == null) {
      return "";
    }
    if (value instanceof Double number) {
      return BigDecimal.valueOf(number).toPlainString();
    }
    String text = Printable.of(value.toString());
    // Quotes do not stop a spreadsheet from evaluating a cell; an apostrophe does.
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
