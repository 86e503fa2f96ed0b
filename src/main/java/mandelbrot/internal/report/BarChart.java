package mandelbrot.internal.report;

import java.util.List;
import mandelbrot.internal.report.Canvas.Anchor;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** One ranking as bars. The scale is linear, so each bar is labelled: the best may be slivers. */
final class BarChart {
  private static final int WIDTH = 520;
  private static final int ROW_HEIGHT = 28;
  private static final int BAR_HEIGHT = 18;

  private BarChart() {}

  static void draw(Canvas canvas, double top, List<Standing> ranking) {
    double left =
        Canvas.MARGIN
            + 8
            + ranking.stream()
                .mapToDouble(s -> Canvas.widthOf(s.entry().name()))
                .max()
                .orElseThrow();
    double bottom = top + ROW_HEIGHT * ranking.size();
    Axis axis =
        Axis.linear(
            ranking.stream()
                .mapToDouble(s -> s.timed().times().statistics().getMax())
                .max()
                .orElseThrow());
    for (double tick : axis.ticks()) {
      double x = left + WIDTH * axis.share(tick);
      canvas.gridLine(x, top, x, bottom);
      canvas.text(x, bottom + 12, Anchor.MIDDLE, Figure.seconds(tick).trimmed().toString());
    }
    for (Standing standing : ranking) {
      double y = top + ROW_HEIGHT * (standing.rank() - 0.5);
      DescriptiveStatistics times = standing.timed().times().statistics();
      double length = Math.max(1, WIDTH * axis.share(standing.median()));
      double low = left + WIDTH * axis.share(times.getMin());
      double high = left + WIDTH * axis.share(times.getMax());
      canvas.text(left - 8, y, Anchor.END, standing.entry().name());
      String colour = Mark.of(standing.entry()).colour;
      canvas.bar(left, y, length, BAR_HEIGHT, colour);
      if (times.getN() > 1) {
        canvas.errorBarAcross(low, high, y, colour);
      }
      canvas.text(high + 8, y, Anchor.START, Figure.seconds(standing.median()).toString());
    }
  }
}
