package mandelbrot.internal.compare.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Result.Timed;

/**
 * Draws a sweep as small plots of a few lines, each named at its end. All share their axes. Both
 * are logarithmic, so that equal ratios are equal distances.
 */
final class Panels {
  /** As wide as a phone has room for. */
  static final int WIDTH = 324;

  private static final int LEFT = 56, RIGHT = 208, INSET = 10, TOP = 8, BOTTOM = 148, LABELS = 224;

  /** The colours stay apart for the colour-blind. The markers are paths from their centres. */
  private static final List<Style> STYLES =
      List.of(
          new Style(Canvas.BLUE, "none", "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0z"),
          new Style("#d9770b", "7 3", "m0 -4.5l4 7h-8z"),
          new Style("#1a9e85", "2 3", "m-3 -3h6v6h-6z"),
          new Style("#c867a8", "8 3 2 3", "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z"));

  /** One plot. Its title is the program, or empty if it has all lines of the sweep. */
  record Panel(String title, Canvas canvas) {
    String svg() {
      return canvas.toSvg(WIDTH, title.isEmpty() ? "All programs" : title, List.of());
    }
  }

  /** A line differs in all three ways from the others of its panel. */
  private record Style(String colour, String dashes, String marker) {}

  /** A line's points, from left to right. */
  private record Line(String name, List<Timed> points) {
    Timed end() {
      return points.get(points.size() - 1);
    }
  }

  private final SweepView view;
  private final Metric metric;
  private final List<Double> across;
  private final List<Double> up;

  Panels(SweepView view) {
    this.view = view;
    metric = view.standings().metric;
    across = view.values().stream().map(Double::valueOf).toList();
    List<Double> figures =
        view.series().values().stream()
            .flatMap(row -> row.values().stream())
            .map(metric::value)
            .toList();
    up = ticks(Collections.min(figures), Collections.max(figures));
  }

  /** Round numbers that enclose the values; over a wide range, only powers of ten. */
  static List<Double> ticks(double lowest, double highest) {
    double[] digits = highest / lowest > 50 ? new double[] {1} : new double[] {1, 2, 5};
    List<Double> round =
        IntStream.rangeClosed((int) Math.log10(lowest) - 2, (int) Math.log10(highest) + 1)
            .boxed()
            .flatMap(power -> Arrays.stream(digits).mapToObj(digit -> digit * Math.pow(10, power)))
            .toList();
    int first = (int) round.stream().filter(n -> n < lowest).count() - 1;
    int last = (int) round.stream().filter(n -> n <= highest).count();
    return round.subList(first, last + 1);
  }

  /** One panel if that can hold all lines; else each program gets as many as it needs. */
  List<Panel> all() {
    boolean together = view.series().size() <= STYLES.size();
    Map<String, List<Line>> lines = new LinkedHashMap<>();
    for (Map.Entry<String, Map<String, Timed>> series : view.series().entrySet()) {
      List<Timed> points =
          series.getValue().values().stream().sorted(Comparator.comparing(this::x)).toList();
      Key key = points.get(0).entry().key().without(view.dimension());
      String name = together ? series.getKey() : view.standings().sweep.settings(key);
      lines
          .computeIfAbsent(together ? "" : key.program(), none -> new ArrayList<>())
          .add(new Line(name, points));
    }
    List<Panel> panels = new ArrayList<>();
    lines.forEach(
        (program, own) -> {
          for (int from = 0; from < own.size(); from += STYLES.size()) {
            List<Line> few = own.subList(from, Math.min(own.size(), from + STYLES.size()));
            panels.add(new Panel(program, draw(few)));
          }
        });
    return panels;
  }

  private Canvas draw(List<Line> lines) {
    Canvas canvas = axes();
    // From the top down, each label stands beside its line's end, or below the label before.
    double free = 0;
    for (Line line : lines.stream().sorted(Comparator.comparing(one -> y(one.end()))).toList()) {
      Style style = STYLES.get(lines.indexOf(line));
      List<String> points = line.points.stream().map(one -> Canvas.point(x(one), y(one))).toList();
      canvas.add(
          "<path d='M%s' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>",
          String.join("L", points), style.colour, style.dashes);
      double y = Math.max(y(line.end()), free + Canvas.LINE_HEIGHT / 2.0);
      canvas.gridLine(x(line.end()), y(line.end()), LABELS - 7, y);
      Stream.concat(points.stream(), Stream.of(Canvas.point(LABELS - 7, y)))
          .forEach(at -> canvas.add("<path d='M%s%s' fill='%s'/>", at, style.marker, style.colour));
      free = y - Canvas.LINE_HEIGHT / 2.0;
      String figure = view.standings().figure(line.end()).toString();
      for (String text : line.name.isEmpty() ? List.of(figure) : List.of(line.name, figure)) {
        free = canvas.paragraph(LABELS, free, WIDTH - LABELS, text, "");
      }
      free += 3;
    }
    return canvas;
  }

  private Canvas axes() {
    Canvas canvas = new Canvas();
    for (double tick : up) {
      canvas.gridLine(LEFT, height(tick), RIGHT, height(tick));
      canvas.text(LEFT - 4, height(tick), "end", metric.figure(tick).trimmed().toString());
    }
    double lastLabelEnd = 0;
    for (double tick : across) {
      double x = position(tick);
      canvas.gridLine(x, TOP, x, BOTTOM);
      String label = String.valueOf((int) tick);
      double half = Canvas.widthOf(label) / 2;
      if (x - half > lastLabelEnd) {
        canvas.text(Math.min(x, LABELS - 12 - half), BOTTOM + 13, "middle", label);
        lastLabelEnd = x + half + 8;
      }
    }
    String name = view.dimension() == Dimension.SIZE ? "size N" : view.dimension().parameter();
    canvas.text((LEFT + RIGHT) / 2.0, BOTTOM + 29, "middle", name + " (log scales)");
    return canvas;
  }

  private double x(Timed point) {
    return position(Double.parseDouble(requireNonNull(point.entry().key().get(view.dimension()))));
  }

  private double y(Timed point) {
    return height(metric.value(point));
  }

  private double position(double value) {
    return LEFT + INSET + (RIGHT - LEFT - 2 * INSET) * share(value, across);
  }

  private double height(double figure) {
    return BOTTOM - (BOTTOM - TOP) * share(figure, up);
  }

  /** How far a value lies from the first tick to the last, from 0 to 1. */
  private static double share(double value, List<Double> ticks) {
    return Math.log(value / ticks.get(0)) / Math.log(ticks.get(ticks.size() - 1) / ticks.get(0));
  }
}
