package mandelbrot.internal.compare.report.chart;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Progress.Point;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.text.Tone;
import org.apache.commons.lang3.StringUtils;

/**
 * An entry's figures as a line, from the oldest to the newest. Its SVG measures in percent, so it
 * stretches to any width. The labels of the scale lie to the left of that width.
 *
 * @param marked the points that get a dot
 */
public record Trend(List<Point> points, List<Point> marked, Metric metric) {
  public static final int HEIGHT = 190, LABELS = 60;
  private static final int TOP = 10, BOTTOM = 146;

  /** The share of the width that the line leaves free at each end, in percent. */
  private static final int INSET = 2;

  /** The scale spans at least this share of the figures, so that noise does not look like news. */
  private static final double LEAST_SPAN = 0.2;

  private static final int MOST_STEPS = 5, MOST_NUMBERS = 6;

  /** A saved date without its seconds: 2026-03-01 12:00. */
  public static String minute(String date) {
    return StringUtils.left(date, 16).replace('T', ' ');
  }

  public static Tone tone(Point point) {
    Ratio change = point.change();
    if (change == null || !change.clear()) {
      return Tone.PLAIN;
    }
    return change.value() > 1 ? Tone.BAD : Tone.GOOD;
  }

  /** The elements that draw it. */
  public String svg() {
    DoubleSummaryStatistics range =
        points.stream().flatMapToDouble(point -> value(point).stream()).summaryStatistics();
    Canvas canvas = new Canvas();
    List<Double> ticks = ticks(range.getMin(), range.getMax());
    DoubleUnaryOperator height =
        value ->
            BOTTOM
                - (BOTTOM - TOP)
                    * (value - ticks.get(0))
                    / (ticks.get(ticks.size() - 1) - ticks.get(0));
    for (double tick : ticks) {
      canvas.tick(height.applyAsDouble(tick), metric.figure(tick).trimmed().toString());
    }
    drawLine(canvas, height);
    marked.forEach(point -> drawMark(canvas, point, height));
    drawAxis(canvas);
    return canvas.elements();
  }

  /** Whether there is anything to draw. */
  public boolean hasTimes() {
    return points.stream().anyMatch(point -> value(point).isPresent());
  }

  /** Evenly spaced round numbers that enclose the values. */
  static List<Double> ticks(double lowest, double highest) {
    double slack = Math.max(0, LEAST_SPAN * highest - (highest - lowest)) / 2;
    double least = (highest - lowest + 2 * slack) / MOST_STEPS;
    double power = Math.pow(10, Math.floor(Math.log10(least)));
    double step = power * DoubleStream.of(1, 2, 5).filter(n -> n * power >= least).min().orElse(10);
    return LongStream.rangeClosed(
            (long) Math.floor((lowest - slack) / step), (long) Math.ceil((highest + slack) / step))
        .mapToObj(count -> count * step)
        .toList();
  }

  /** A path takes no percentages, so it lies in a box that stretches. A failure breaks it. */
  private void drawLine(Canvas canvas, DoubleUnaryOperator height) {
    StringBuilder path = new StringBuilder();
    char move = 'M';
    for (Point point : points) {
      OptionalDouble value = value(point);
      if (value.isPresent()) {
        path.append(move)
            .append(Canvas.point(10 * x(point), height.applyAsDouble(value.getAsDouble())));
      }
      move = value.isPresent() ? 'L' : 'M';
    }
    canvas.add(
        "<svg width='100%%' height='%d' viewBox='0 0 1000 %1$d' preserveAspectRatio='none'><path"
            + " d='%s' fill='none' stroke='%s' stroke-width='%s' stroke-linejoin='round'"
            + " vector-effect='non-scaling-stroke'/></svg>",
        HEIGHT, path, Canvas.BLUE, marked.size() == points.size() ? "2" : ".7");
  }

  private void drawMark(Canvas canvas, Point point, DoubleUnaryOperator height) {
    OptionalDouble value = value(point);
    if (value.isEmpty()) {
      canvas.add(
          "<text x='%.2f%%' y='%d' text-anchor='middle' fill='%s'>×</text>",
          x(point), BOTTOM - 3, Canvas.colour(Tone.BAD));
      return;
    }
    Tone tone = tone(point);
    canvas.add(
        "<circle cx='%.2f%%' cy='%.1f' r='%d' fill='%s'/>",
        x(point),
        height.applyAsDouble(value.getAsDouble()),
        tone == Tone.PLAIN ? 3 : 4,
        tone == Tone.PLAIN ? Canvas.BLUE : Canvas.colour(tone));
  }

  /** The numbers of the table's rows, and the days of the first and the last. */
  private void drawAxis(Canvas canvas) {
    String label = "<text x='%.2f%%' y='%d' text-anchor='%s'>%s</text>";
    int first = points.get(0).number();
    int last = points.get(points.size() - 1).number();
    int step = (last - first) / MOST_NUMBERS + 1;
    int round = (int) Math.pow(10, Math.floor(Math.log10(step)));
    step = (step + round - 1) / round * round;
    for (int number = (first + step - 1) / step * step; number <= last; number += step) {
      canvas.add(label, x(number), BOTTOM + 17, "middle", number);
    }
    canvas.add(label, 0.0, BOTTOM + 35, "start", day(points.get(0)));
    canvas.add(label, 100.0, BOTTOM + 35, "end", day(points.get(points.size() - 1)));
  }

  private static String day(Point point) {
    return Canvas.escape(StringUtils.left(point.date(), 10));
  }

  private double x(Point point) {
    return x(point.number());
  }

  private double x(int number) {
    int first = points.get(0).number();
    int last = points.get(points.size() - 1).number();
    return INSET + (100.0 - 2 * INSET) * (number - first) / Math.max(1, last - first);
  }

  private OptionalDouble value(Point point) {
    return point.result() instanceof Timed timed
        ? OptionalDouble.of(metric.value(timed))
        : OptionalDouble.empty();
  }
}
