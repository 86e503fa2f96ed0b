package mandelbrot.internal.compare.report.files;

import static java.util.stream.Collectors.joining;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Answer;
import mandelbrot.internal.compare.report.Page;
import mandelbrot.internal.compare.report.Remarks;
import mandelbrot.internal.compare.report.Section;
import mandelbrot.internal.compare.report.Table;
import mandelbrot.internal.compare.report.Table.Cell;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.charts.Axis;
import mandelbrot.internal.compare.report.charts.BarChart;
import mandelbrot.internal.compare.report.charts.LineChart;
import mandelbrot.internal.compare.report.charts.Palette;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.text.Printable;

/**
 * Fills the template {@code report.html} with a {@link Page} and its charts. The template escapes
 * all text.
 */
final class HtmlReport {
  /**
   * The runs of an entry lie at these heights in turn, in percent, so that fewer hide each other.
   */
  private static final int[] HEIGHTS = {50, 28, 72, 39, 61};

  private HtmlReport() {}

  static String of(Report report) {
    Remarks remarks = new Remarks(report);
    Palette palette = new Palette(report.results());
    String title = report.results().details().title();
    List<String> commands = remarks.recipes().stream().map(Printable::of).toList();
    Map<String, Object> page =
        Map.of(
            "title", Printable.of(title.isEmpty() ? "Mandelbrot comparison" : title),
            "answer", Answer.of(report).stream().map(Printable::of).toList(),
            "lines",
                LineChart.of(report).stream()
                    .map(chart -> Map.of("title", chart.title(), "svg", chart.svg()))
                    .toList(),
            "plots",
                report.rankings().stream().map(ranking -> plot(report, ranking, palette)).toList(),
            "sections", new Page(report).sections().stream().map(HtmlReport::section).toList(),
            "machine", Printable.of(remarks.machine()),
            "scope", remarks.scope(),
            "commands", String.join("\n", commands));
    return new DefaultMustacheFactory()
        .compile("mandelbrot/report.html")
        .execute(new StringWriter(), page)
        .toString();
  }

  /**
   * A ranking as bars with a dot for each run. It is HTML, so that its text keeps its size on a
   * phone.
   */
  private static Map<String, Object> plot(
      Report report, List<RankedEntry> ranking, Palette palette) {
    Axis axis = BarChart.axis(report, ranking);
    Sweep sweep = report.results().sweep();
    List<Map<String, Object>> bars = new ArrayList<>();
    for (RankedEntry row : ranking) {
      List<Double> runs = report.metric().of(row.timed()).values();
      bars.add(
          Map.of(
              "name", Printable.of(sweep.nameAmongRivals(row.entry())),
              "colour", palette.colour(row.entry()),
              "median", report.medianText(row),
              "width", percent(axis, report.median(row)),
              "runs",
                  IntStream.range(0, runs.size())
                      .mapToObj(
                          i ->
                              Map.of(
                                  "left",
                                  percent(axis, runs.get(i)),
                                  "top",
                                  HEIGHTS[i % HEIGHTS.length],
                                  "value",
                                  report.metric().figure(runs.get(i)).toString()))
                      .toList()));
    }
    // A phone has room for four labels.
    int every = (axis.ticks().size() + 3) / 4;
    return Map.of(
        "title", BarChart.title(report, ranking),
        "bars", bars,
        "ticks",
            IntStream.range(0, axis.ticks().size())
                .filter(i -> i % every == 0)
                .mapToObj(axis.ticks()::get)
                .map(
                    tick ->
                        Map.of(
                            "left",
                            percent(axis, tick),
                            "label",
                            report.metric().figure(tick).trimmed().toString()))
                .toList());
  }

  private static String percent(Axis axis, double value) {
    return String.format(Locale.ROOT, "%.2f", 100 * axis.share(value));
  }

  private static Map<String, Object> section(Section section) {
    return Map.of(
        "heading",
        Printable.of(section.title()),
        "table",
        Stream.ofNullable(section.table()).map(HtmlReport::table).toList(),
        "listing",
        section.verbatim()
            ? section.lines().stream().map(line -> Printable.of(line.text())).collect(joining("\n"))
            : "",
        "paragraphs",
        section.verbatim()
            ? List.of()
            : section.lines().stream()
                .map(line -> cell(line, line.text().startsWith("  ") ? "detail" : ""))
                .toList());
  }

  private static Map<String, Object> table(Table table) {
    List<Column> columns = table.withoutBars();
    Function<Column, String> style =
        column -> JsonReport.nameOf(column.kind()) + (column.expendable() > 0 ? " wide" : "");
    return Map.of(
        "headings",
            columns.stream()
                .map(
                    column ->
                        cell(new Cell(column.heading(), Table.Tone.PLAIN), style.apply(column)))
                .toList(),
        "rows",
            IntStream.range(0, table.rows())
                .mapToObj(
                    row ->
                        Map.of(
                            "cells",
                            columns.stream()
                                .map(column -> cell(column.cells().get(row), style.apply(column)))
                                .toList()))
                .toList());
  }

  private static Map<String, String> cell(Cell cell, String style) {
    return Map.of(
        "text", Printable.of(cell.text()), "style", style + " " + JsonReport.nameOf(cell.tone()));
  }
}
