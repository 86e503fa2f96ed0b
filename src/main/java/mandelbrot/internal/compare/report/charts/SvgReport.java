package mandelbrot.internal.compare.report.charts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Remarks;
import mandelbrot.internal.compare.report.charts.Canvas.Anchor;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.text.Printable;

/** Results as a chart: lines for a sweep, otherwise bars, between a legend and the small print. */
public final class SvgReport {
  private static final int LEGEND_Y = 48;
  private static final int CHART_TOP = 72;
  private static final int LONGEST_LINE = 100;

  private SvgReport() {}

  public static String of(Report report) {
    Canvas canvas = new Canvas();
    String title = report.ranked().isEmpty() ? "No entry was timed" : drawChart(canvas, report);
    canvas.title(24, title);
    Remarks remarks = new Remarks(report);
    double y = canvas.bottom() + 6;
    for (String sentence : smallPrint(report, remarks)) {
      for (String line : Printable.wrap(Printable.of(sentence), LONGEST_LINE)) {
        y += Canvas.LINE_HEIGHT;
        canvas.text(Canvas.MARGIN, y, Anchor.START, line);
      }
    }
    return canvas.toSvg(title, remarks.recipes());
  }

  /** Returns its title. */
  private static String drawChart(Canvas canvas, Report report) {
    List<RankedEntry> all = report.ranked();
    String size = "N = " + all.get(0).entry().size();
    if (report.rankings().size() > 1) {
      drawLegend(canvas, all, /* lines= */ true);
      new LineChart(canvas, CHART_TOP, report.results().sweep(), Dimension.SIZE, all).draw();
      return "Median time by size (log scales, lower is better)";
    }
    if (report.results().sweep().varies(Dimension.THREADS)) {
      drawLegend(canvas, all, /* lines= */ true);
      new LineChart(canvas, CHART_TOP, report.results().sweep(), Dimension.THREADS, all).draw();
      return "Median time by threads at " + size + " (log scales, lower is better)";
    }
    BarChart chart = new BarChart(all);
    drawLegend(canvas, all, /* lines= */ false);
    chart.draw(canvas, CHART_TOP);
    return "Median time at "
        + size
        + (chart.isLogarithmic() ? " (log scale, shorter is better)" : " (shorter is better)");
  }

  private static void drawLegend(Canvas canvas, List<RankedEntry> all, boolean lines) {
    Map<Mark, String> classes = new TreeMap<>();
    all.forEach(ranked -> classes.put(Mark.of(ranked.entry()), ranked.entry().category().label()));
    double x = Canvas.MARGIN;
    for (Map.Entry<Mark, String> item : classes.entrySet()) {
      if (lines) {
        canvas.marker(x + 6, LEGEND_Y, item.getKey().outline, Canvas.INK);
      } else {
        canvas.bar(x, LEGEND_Y, 12, 12, item.getKey().colour);
      }
      canvas.text(x + 18, LEGEND_Y, Anchor.START, item.getValue());
      x += 36 + Canvas.widthOf(item.getValue());
    }
    if (all.stream().anyMatch(ranked -> ranked.timed().runs().size() > 1)) {
      canvas.errorBarAcross(x, x + 16, LEGEND_Y, Canvas.INK);
      canvas.text(x + 24, LEGEND_Y, Anchor.START, "fastest to slowest run");
    }
  }

  private static List<String> smallPrint(Report report, Remarks remarks) {
    List<String> lines = new ArrayList<>(List.of(remarks.scope(), remarks.machine()));
    remarks.starts().ifPresent(lines::add);
    lines.addAll(remarks.firstRuns());
    for (FailedEntry failure : report.results().failures()) {
      lines.add("Not timed: " + failure.entry().name() + " (" + failure.status() + ")");
    }
    if (report.results().interrupted()) {
      lines.add("The comparison was interrupted.");
    }
    Changes changes = report.changes();
    if (changes != null) {
      lines.add(changes.heading() + ":");
      changes.matched().forEach(change -> lines.add(change.sentence()));
      lines.addAll(changes.unmatched());
      lines.addAll(changes.warnings());
      lines.addAll(changes.gate());
    }
    return lines;
  }
}
