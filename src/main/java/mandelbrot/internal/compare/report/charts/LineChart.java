package mandelbrot.internal.compare.report.charts;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.report.charts.Canvas.Anchor;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Sweep;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;

/**
 * A sweep over sizes or thread counts as lines. Both axes are logarithmic, so that ideal scaling is
 * a straight line and equal ratios are equal distances.
 */
final class LineChart {
  private static final List<String> COLOURS =
      List.of(
          "#3584e4", "#d9770b", "#2a9d62", "#d6538f", "#9467e0", "#1a9fae", "#e0483e", "#9a8a1e");
  private static final int LEFT = 72;
  private static final int WIDTH = 460;
  private static final int INSET = 16;

  private record Series(String label, List<RankedEntry> points) {
    RankedEntry last() {
      return points.get(points.size() - 1);
    }
  }

  private final Canvas canvas;
  private final Dimension along;
  private final List<Series> series;
  private final Axis across;
  private final Axis up;
  private final double top;
  private final double height;

  LineChart(Canvas canvas, double top, Sweep sweep, Dimension along, List<RankedEntry> all) {
    this.canvas = canvas;
    this.along = along;
    this.top = top;
    series = series(sweep, all);
    across =
        new Axis(
            all.stream()
                .map(ranked -> valueOf(ranked.entry()))
                .filter(Objects::nonNull)
                .map(Integer::doubleValue)
                .distinct()
                .sorted()
                .toList(),
            /* logarithmic= */ true);
    var times =
        all.stream()
            .flatMap(ranked -> ranked.timed().times().values().stream())
            .mapToDouble(seconds -> seconds)
            .summaryStatistics();
    up = Axis.logarithmic(times.getMin(), times.getMax());
    height = Math.max(320, labelsHeight());
  }

  void draw() {
    drawAxes();
    double free = top - Canvas.LINE_HEIGHT / 2.0;
    double needed = labelsHeight();
    for (int i = 0; i < series.size(); i++) {
      Series line = series.get(i);
      String colour = COLOURS.get(i % COLOURS.size());
      drawLine(line.points(), colour);
      // Each label lies beside the end of its line, as far as its neighbours leave room.
      List<String> label = label(line);
      double half = Canvas.LINE_HEIGHT * label.size() / 2.0;
      double lowest = top + height + Canvas.LINE_HEIGHT / 2.0 - needed + half;
      double y = Math.min(lowest, Math.max(free + half, y(line.last().median())));
      canvas.marker(LEFT + WIDTH + 12, y, Mark.of(line.last().entry()).outline, colour);
      canvas.text(LEFT + WIDTH + 24, y, Anchor.START, label);
      free = y + half;
      needed -= 2 * half;
    }
  }

  private double labelsHeight() {
    return Canvas.LINE_HEIGHT * series.stream().mapToInt(line -> label(line).size()).sum();
  }

  private List<String> label(Series line) {
    Integer end = valueOf(line.last().entry());
    boolean endsEarly = end != null && across.share(end) < 1;
    List<String> lines = new ArrayList<>(Canvas.label(line.label()));
    String time = ": " + Figure.seconds(line.last().median()) + (endsEarly ? " at " + end : "");
    lines.set(lines.size() - 1, lines.get(lines.size() - 1) + time);
    return lines;
  }

  private void drawAxes() {
    double bottom = top + height;
    for (double tick : up.ticks()) {
      canvas.gridLine(LEFT, y(tick), LEFT + WIDTH, y(tick));
      canvas.text(LEFT - 8, y(tick), Anchor.END, Figure.seconds(tick).trimmed().toString());
    }
    double taken = 0;
    for (double tick : across.ticks()) {
      canvas.gridLine(x(tick), top, x(tick), bottom);
      String label = String.valueOf((int) tick);
      double half = Canvas.widthOf(label) / 2;
      if (x(tick) - half > taken) {
        canvas.text(x(tick), bottom + 14, Anchor.MIDDLE, label);
        taken = x(tick) + half + 4;
      }
    }
    canvas.text(
        LEFT + WIDTH / 2.0,
        bottom + 32,
        Anchor.MIDDLE,
        along == Dimension.SIZE ? "size N" : "threads");
  }

  private void drawLine(List<RankedEntry> points, String colour) {
    double lastX = 0;
    double lastY = 0;
    for (int i = 0; i < points.size(); i++) {
      RankedEntry point = points.get(i);
      Integer value = valueOf(point.entry());
      double x = value == null ? LEFT + WIDTH - INSET : x(value);
      double y = y(point.median());
      if (value == null) {
        canvas.line(LEFT + INSET, y, x, y, colour, /* dashed= */ true);
      } else if (i > 0) {
        canvas.line(lastX, lastY, x, y, colour, /* dashed= */ false);
      }
      DescriptiveStatistics times = point.timed().times().statistics();
      if (times.getN() > 1) {
        canvas.errorBarUpright(x, y(times.getMin()), y(times.getMax()), colour);
      }
      canvas.marker(x, y, Mark.of(point.entry()).outline, colour);
      lastX = x;
      lastY = y;
    }
  }

  private double x(double value) {
    return LEFT + INSET + (WIDTH - 2 * INSET) * across.share(value);
  }

  private double y(double seconds) {
    return top + height * (1 - up.share(seconds));
  }

  /** Slowest first, the order of their labels. */
  private List<Series> series(Sweep sweep, List<RankedEntry> all) {
    return all.stream()
        .sorted(comparingInt(s -> Objects.requireNonNullElse(valueOf(s.entry()), 0)))
        .collect(
            groupingBy(
                s -> sweep.name(s.entry().key().without(along)), LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(group -> new Series(group.getKey(), group.getValue()))
        .sorted(comparingDouble(line -> -line.last().median()))
        .toList();
  }

  private @Nullable Integer valueOf(Entry entry) {
    String value = entry.key().get(along);
    return value == null ? null : Integer.valueOf(value);
  }
}
