package mandelbrot.internal.compare.report.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.judge.Change;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.text.Printable;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Results as CSV: each entry's JSON as a row, starting with hyperfine's columns. */
final class CsvReport {
  /** Users count columns, so new ones go at the end. */
  private static final List<String> COLUMNS =
      List.of(
          """
          command mean stddev median user system min max parameter_program parameter_size
          parameter_threads parameter_jdk class mode status rank runs peak_rss_bytes
          megapixels_per_second ratio ratio_low ratio_high digest diagnosis output command_line build
          jvm_flags start first_run profile reference baseline_median change change_low change_high
          verdict regression parameter_cores parameter_flags metric clear race baseline_value\
          """
              .split("\\s"));

  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

  private CsvReport() {}

  static String of(Report report) {
    Results results = report.results();
    Map<Entry, JsonObject> rows = new LinkedHashMap<>();
    report.ranked().forEach(ranked -> rows.put(ranked.entry(), timed(ranked)));
    results.failures().forEach(failed -> rows.put(failed.entry(), JsonReport.failure(failed)));
    StringBuilder notRun = new StringBuilder();
    Changes changes = report.changes();
    if (changes != null) {
      for (Change change : changes.matched()) {
        requireNonNull(rows.get(change.now().entry()))
            .asMap()
            .putAll(JsonReport.change(change).asMap());
      }
      changes
          .added()
          .forEach(entry -> requireNonNull(rows.get(entry)).addProperty("verdict", "new"));
      for (TimedEntry former : changes.before().timed()) {
        if (changes.notRun().contains(former.entry().name())) {
          JsonObject row = JsonReport.entry(former.entry());
          row.addProperty("status", "not run");
          row.addProperty("baseline_median", former.times().median());
          notRun.append(line(row, changes.before(), report.metric()));
        }
      }
    }
    return line(COLUMNS)
        + rows.values().stream().map(row -> line(row, results, report.metric())).collect(joining())
        + notRun;
  }

  /** A timed entry's JSON, plus the derived figures that only the CSV has. */
  private static JsonObject timed(RankedEntry ranked) {
    JsonObject row = JsonReport.result(ranked);
    row.addProperty("status", "ok");
    row.addProperty("rank", ranked.rank());
    row.addProperty("runs", ranked.timed().runs().size());
    row.addProperty("peak_rss_bytes", ranked.timed().peakRssBytes());
    row.addProperty("megapixels_per_second", ranked.timed().megapixelsPerSecond());
    return row;
  }

  private static String line(JsonObject row, Results results, Metric metric) {
    row.addProperty("metric", JsonReport.nameOf(metric));
    row.addProperty("mode", JsonReport.nameOf(results.mode()));
    row.addProperty("output", JsonReport.outputOf(results));
    row.getAsJsonObject("parameters")
        .asMap()
        .forEach((name, value) -> row.add("parameter_" + name, value));
    return line(
        COLUMNS.stream()
            .map(column -> cell(row.get(column), column.equals("profile") ? "\n" : " "))
            .toList());
  }

  private static String line(List<String> cells) {
    return CSVFormat.RFC4180.format(cells.toArray()) + "\n";
  }

  private static String cell(@Nullable JsonElement value, String betweenItems) {
    if (value == null || value.isJsonNull()) {
      return "";
    }
    if (value instanceof JsonPrimitive number && number.isNumber()) {
      return number.getAsBigDecimal().toPlainString();
    }
    List<JsonElement> items = value instanceof JsonArray list ? list.asList() : List.of(value);
    String text =
        Printable.of(items.stream().map(JsonElement::getAsString).collect(joining(betweenItems)));
    // Quotes do not stop a spreadsheet from evaluating a cell; an apostrophe does.
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
