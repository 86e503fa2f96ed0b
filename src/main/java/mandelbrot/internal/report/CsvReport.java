package mandelbrot.internal.report;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.timing.Entry;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Ratio;
import mandelbrot.internal.timing.Results;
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
          "diagnosis");
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

  private CsvReport() {}

  static String of(Results results) {
    StringBuilder csv = new StringBuilder(line(COLUMNS));
    for (Standing standing : Standing.all(results)) {
      Map<String, @Nullable Object> row = row(standing.entry(), results.mode(), "ok");
      addTimes(row, standing);
      csv.append(line(row));
    }
    for (Failure failure : results.failures()) {
      Map<String, @Nullable Object> row = row(failure.entry(), results.mode(), failure.status());
      row.put("diagnosis", String.join(" ", failure.diagnosis()));
      csv.append(line(row));
    }
    return csv.toString();
  }

  private static Map<String, @Nullable Object> row(Entry entry, Results.Mode mode, String status) {
    Map<String, @Nullable Object> row = new HashMap<>();
    row.put("command", entry.name());
    row.put("parameter_program", entry.program());
    row.put("parameter_size", entry.size());
    row.put("parameter_threads", entry.threads());
    row.put("parameter_jdk", entry.jdk());
    row.put("class", entry.category().label());
    row.put("mode", JsonReport.nameOf(mode));
    row.put("status", status);
    return row;
  }

  private static void addTimes(Map<String, @Nullable Object> row, Standing standing) {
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
    row.put("ratio", standing.toFastest().value());
    Ratio.Interval interval = standing.toFastest().interval();
    if (interval != null && standing.rank() > 1) {
      row.put("ratio_low", interval.low());
      row.put("ratio_high", interval.high());
    }
    row.put("digest", standing.timed().digest());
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
