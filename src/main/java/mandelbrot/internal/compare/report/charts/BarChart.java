package mandelbrot.internal.compare.report.charts;

import java.util.List;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.report.charts.Canvas.Anchor;
import mandelbrot.internal.compare.results.Figure;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** One ranking as bars, each labelled with its median. */
final class BarChart {
  private static final int WIDTH = 520;
  private static final int BAR_HEIGHT = 18;
  private static final int GAP = 10;

  /** Beyond this span of times, a linear scale would shrink the best bars to equal slivers. */
  private static final int WIDEST_LINEAR = 25;

  private final List<RankedEntry> ranking;
  private final Axis axis;

  BarChart(List<RankedEntry> ranking) {
    this.ranking = ranking;
    var times =
        ranking.stream()
            .flatMap(ranked -> ranked.timed().times().values().stream())
            .mapToDouble(seconds -> seconds)
            .summaryStatistics();
    axis =
        times.getMax() > WIDEST_LINEAR * ranking.get(0).median()
            // From half the shortest time, so that its bar has a length.
            ? Axis.logarithmic(times.getMin() / 2, times.getMax())
            : Axis.linear(times.getMax());
  }

  boolean isLogarithmic() {
    return axis.logarithmic();
  }

  void draw(Canvas canvas, double top) {
    List<String> nameLines =
        ranking.stream().flatMap(s -> Canvas.label(s.entry().name()).stream()).toList();
    double left =
        Canvas.MARGIN + 8 + nameLines.stream().mapToDouble(Canvas::widthOf).max().orElseThrow();
    double bottom = top + Canvas.LINE_HEIGHT * nameLines.size() + GAP * ranking.size();
    double taken = 0;
    for (double tick : axis.ticks()) {
      double x = left + WIDTH * axis.share(tick);
      canvas.gridLine(x, top, x, bottom);
      String label = Figure.seconds(tick).trimmed().toString();
      if (x - Canvas.widthOf(label) / 2 > taken) {
        canvas.text(x, bottom + 12, Anchor.MIDDLE, label);
        taken = x + Canvas.widthOf(label) / 2;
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
    DescriptiveStatistics times = ranked.timed().times().statistics();
    double high = left + WIDTH * axis.share(times.getMax());
    String colour = Mark.of(ranked.entry()).colour;
    canvas.bar(left, y, WIDTH * axis.share(ranked.median()), BAR_HEIGHT, colour);
    if (times.getN() > 1) {
      canvas.errorBarAcross(left + WIDTH * axis.share(times.getMin()), high, y, colour);
    }
    canvas.text(high + 8, y, Anchor.START, Figure.seconds(ranked.median()).toString());
  }
}
