package mandelbrot.internal.compare.report.charts;

import java.util.List;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Remarks;
import mandelbrot.internal.compare.report.charts.Canvas.Anchor;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** One ranking as bars, each labelled with its median. */
public final class BarChart {
  private static final int WIDTH = 520;
  private static final int BAR_HEIGHT = 18;
  private static final int GAP = 10;

  /** Beyond this span of times, a linear scale would shrink the best bars to equal slivers. */
  private static final int WIDEST_LINEAR = 25;

  private final Report report;
  private final List<RankedEntry> ranking;
  private final Axis axis;
  private final Palette palette;

  BarChart(Report report, List<RankedEntry> ranking) {
    this.report = report;
    this.ranking = ranking;
    axis = axis(report, ranking);
    palette = new Palette(report.results());
  }

  /** A scale that holds every run. */
  public static Axis axis(Report report, List<RankedEntry> ranking) {
    var runs =
        ranking.stream()
            .flatMap(row -> report.metric().of(row.timed()).values().stream())
            .mapToDouble(value -> value)
            .summaryStatistics();
    return runs.getMax() > WIDEST_LINEAR * report.median(ranking.get(0))
        // Start at half the least value, so that the shortest bar is visible.
        ? Axis.logarithmic(runs.getMin() / 2, runs.getMax())
        : Axis.linear(runs.getMax());
  }

  public static String title(Report report, List<RankedEntry> ranking) {
    return "Median "
        + report.metric().noun()
        + " at "
        + Remarks.place(ranking.get(0).entry())
        + (axis(report, ranking).logarithmic()
            ? " (log scale, shorter is better)"
            : " (shorter is better)");
  }

  void draw(Canvas canvas, double top) {
    List<String> nameLines =
        ranking.stream().flatMap(s -> Canvas.label(s.entry().name()).stream()).toList();
    double left =
        Canvas.MARGIN + 8 + nameLines.stream().mapToDouble(Canvas::widthOf).max().orElseThrow();
    double bottom = top + Canvas.LINE_HEIGHT * nameLines.size() + GAP * ranking.size();
    double lastLabelEnd = 0;
    for (double tick : axis.ticks()) {
      double x = left + WIDTH * axis.share(tick);
      canvas.gridLine(x, top, x, bottom);
      String label = report.metric().figure(tick).trimmed().toString();
      if (x - Canvas.widthOf(label) / 2 > lastLabelEnd) {
        canvas.text(x, bottom + 12, Anchor.MIDDLE, label);
        lastLabelEnd = x + Canvas.widthOf(label) / 2;
      }
    }
    double rowTop = top;
    for (RankedEntry ranked : ranking) {
      List<String> name = Canvas.label(ranked.entry().name());
      double height = Canvas.LINE_HEIGHT * name.size() + GAP;
      canvas.text(left - 8, rowTop + height / 2, Anchor.END, name);
      drawBar(canvas, left, rowTop + height / 2, ranked);
      rowTop += height;
    }
  }

  private void drawBar(Canvas canvas, double left, double y, RankedEntry ranked) {
    DescriptiveStatistics times = report.metric().of(ranked.timed()).statistics();
    double high = left + WIDTH * axis.share(times.getMax());
    String colour = palette.colour(ranked.entry());
    canvas.bar(left, y, WIDTH * axis.share(report.median(ranked)), BAR_HEIGHT, colour);
    if (times.getN() > 1) {
      canvas.errorBarAcross(left + WIDTH * axis.share(times.getMin()), high, y, colour);
    }
    canvas.text(high + 8, y, Anchor.START, report.medianText(ranked));
  }
}
