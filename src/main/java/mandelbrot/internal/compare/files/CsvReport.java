package mandelbrot.internal.compare.files;

import static java.util.stream.Collectors.joining;
import static mandelbrot.internal.compare.files.ReportWriter.put;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Changes;
import mandelbrot.internal.compare.verdicts.Ranking;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.process.Usage;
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
          verdict regression parameter_cores parameter_flags metric clear race baseline_value
          estimate path left_cores gate\
          """
              .split("\\s"));

  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

  private CsvReport() {}

  static String of(Report report) {
    Results results = report.results();
    Map<String, JsonObject> rows = new LinkedHashMap<>();
    for (Ranking ranking : report.rankings()) {
      int rank = 0;
      for (Timed timed : ranking.rows()) {
        JsonObject row = ReportWriter.result(timed, ranking, report);
        put(row, "status", "ok");
        put(row, "rank", ++rank);
        put(row, "runs", timed.runs().size());
        Stream<Long> peaks = timed.resources().stream().map(Usage.Resources::peakRssBytes);
        put(row, "peak_rss_bytes", peaks.max(Long::compare).orElse(null));
        put(row, "megapixels_per_second", timed.megapixelsPer(timed.median()));
        rows.put(timed.entry().name(), row);
      }
    }
    results
        .failures()
        .forEach(one -> rows.put(one.entry().name(), ReportWriter.failure(one, results)));
    Output output = ReportWriter.output(results.conditions());
    List<JsonObject> all = new ArrayList<>(rows.values());
    all.forEach(row -> put(row, "output", output));
    Changes changes = report.changes();
    if (changes != null) {
      for (SavedChanges.SavedChange change : SavedChanges.of(changes).changes()) {
        JsonObject row = rows.getOrDefault(change.command(), new JsonObject());
        row.asMap().putAll(Json.GSON.toJsonTree(change).getAsJsonObject().asMap());
      }
      changes
          .added()
          .forEach(name -> put(rows.getOrDefault(name, new JsonObject()), "verdict", "new"));
      changes
          .notJudged()
          .forEach(
              one ->
                  put(
                      rows.getOrDefault(one.command(), new JsonObject()),
                      "verdict",
                      "cannot be judged"));
      changes.notRun().forEach(former -> all.add(notRun(former, changes)));
    }
    return line(COLUMNS) + all.stream().map(row -> line(row, report)).collect(joining());
  }

  private static JsonObject notRun(Changes.NotRun former, Changes changes) {
    JsonObject row = former.entry() == null ? new JsonObject() : ReportWriter.entry(former.entry());
    put(row, "command", former.name());
    put(row, "baseline_median", former.median());
    put(row, "status", "not run");
    put(row, "output", changes.source().output());
    return row;
  }

  private static String line(JsonObject row, Report report) {
    put(row, "metric", report.metric());
    put(row, "mode", report.results().conditions().mode());
    if (row.get("parameters") instanceof JsonObject parameters) {
      parameters.asMap().forEach((name, value) -> row.add("parameter_" + name, value));
    }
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
