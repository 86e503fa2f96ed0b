package mandelbrot.internal.compare.report.charts;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Remarks;
import mandelbrot.internal.compare.report.charts.Canvas.Anchor;
import mandelbrot.internal.text.Printable;

/**
 * Results as charts, above the small print: a line chart for each sweep, and bar charts unless a
 * line chart shows every entry.
 */
public final class SvgReport {
  private static final int LONGEST_LINE = 100;

  private SvgReport() {}

  /** The whole file. */
  public static String of(Report report) {
    Canvas canvas = new Canvas();
    List<String> titles = new ArrayList<>(List.of(report.results().details().title()));
    titles.removeIf(String::isEmpty);
    titles.forEach(title -> canvas.title(24, title));
    List<LineChart> sweeps = LineChart.of(report);
    for (LineChart chart : sweeps) {
      titles.add(chart.title());
      chart.draw(canvas, heading(canvas, chart.title()));
    }
    if (sweeps.stream().noneMatch(LineChart::showsAll)) {
      for (List<RankedEntry> ranking : report.rankings()) {
        titles.add(BarChart.title(report, ranking));
        new BarChart(report, ranking)
            .draw(canvas, heading(canvas, BarChart.title(report, ranking)));
        double y = canvas.bottom() + 14;
        canvas.errorBarAcross(Canvas.MARGIN, Canvas.MARGIN + 16, y, Canvas.INK);
        canvas.text(Canvas.MARGIN + 24, y, Anchor.START, "from the least run to the greatest");
      }
    }
    Remarks remarks = new Remarks(report);
    double y = canvas.bottom() + 6;
    for (String sentence : smallPrint(report, remarks)) {
      for (String line : Printable.wrap(Printable.of(sentence), LONGEST_LINE)) {
        y += Canvas.LINE_HEIGHT;
        canvas.text(Canvas.MARGIN, y, Anchor.START, line);
      }
    }
    return canvas.toSvg(titles.isEmpty() ? "No entry was timed" : titles.get(0), remarks.recipes());
  }

  /** Draws a heading, and returns the y at which its chart begins. */
  private static double heading(Canvas canvas, String title) {
    canvas.title(canvas.bottom() + 30, title);
    return canvas.bottom() + 20;
  }

  private static List<String> smallPrint(Report report, Remarks remarks) {
    List<String> lines = new ArrayList<>(List.of(remarks.scope(), remarks.machine()));
    lines.addAll(remarks.warnings());
    lines.addAll(remarks.notes());
    report
        .results()
        .failures()
        .forEach(
            failure ->
                lines.add("Not timed: " + failure.entry().name() + " (" + failure.status() + ")"));
    Changes changes = report.changes();
    if (changes != null) {
      lines.add(changes.heading() + ":");
      changes.matched().forEach(change -> lines.add(change.sentence(changes.metric())));
      lines.addAll(changes.unmatched());
      lines.addAll(changes.warnings());
      lines.addAll(changes.gate());
    }
    return lines;
  }
}
