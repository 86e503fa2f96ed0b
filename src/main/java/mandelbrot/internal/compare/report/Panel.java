package mandelbrot.internal.compare.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Result.Timed;

/**
 * A small plot of a few lines of a sweep, each named at its end. All panels of a sweep share their
 * axes. Both are logarithmic, so that equal ratios are equal distances.
 *
 * @param title the program; empty if the panel has all lines of the sweep
 */
record Panel(String title, Canvas canvas) {
  /** As wide as a phone has room for. */
  static final int WIDTH = 324;

  private static final int LEFT = 56, RIGHT = 208, INSET = 10, TOP = 8, BOTTOM = 148, LABELS = 224;

  /** A line differs in all three ways from the others of its panel. */
  private record Style(String colour, String dashes, String marker) {}

  /** The colours stay apart for the colour-blind. The markers are paths from their centres. */
  private static final List<Style> STYLES =
      List.of(
          new Style(Canvas.BLUE, "none", "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0z"),
          new Style("#d9770b", "7 3", "m0 -4.5l4 7h-8z"),
          new Style("#1a9e85", "2 3", "m-3 -3h6v6h-6z"),
          new Style("#c867a8", "8 3 2 3", "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z"));

  /** A line's points, from left to right. */
  private record Line(String name, List<Timed> points) {
    Timed end() {
      return points.get(points.size() - 1);
    }
  }

  /** One panel if that can hold all lines; else each program gets as many as it needs. */
  static List<Panel> of(SweepView view) {
    boolean together = view.series().size() <= STYLES.size();
    Map<String, List<Line>> lines = new LinkedHashMap<>();
    view.series()
        .forEach(
            (name, byValue) -> {
              List<Timed> points =
                  view.values().stream()
                      .flatMap(one -> Stream.ofNullable(byValue.get(one)))
                      .toList();
              Key key = points.get(0).entry().key().without(view.dimension());
              lines
                  .computeIfAbsent(together ? "" : key.program(), none -> new ArrayList<>())
                  .add(new Line(together ? name : view.standings().sweep.settings(key), points));
            });
    Plotter plotter = new Plotter(view);
    List<Panel> panels = new ArrayList<>();
    lines.forEach(
        (program, own) -> {
          for (int from = 0; from < own.size(); from += STYLES.size()) {
            List<Line> few = own.subList(from, Math.min(own.size(), from + STYLES.size()));
            panels.add(new Panel(program, plotter.draw(few)));
          }
        });
    return panels;
  }

  String svg() {
    return canvas.toSvg(WIDTH, title.isEmpty() ? "All programs" : title, List.of());
  }

  /** Draws panels on the axes of one sweep. */
  private static final class Plotter {
    private final SweepView view;
    private final Metric metric;
    private final Axis across;
    private final Axis up;

    Plotter(SweepView view) {
      this.view = view;
      metric = view.standings().metric;
      across = new Axis(view.values().stream().map(Double::valueOf).toList(), true);
      DoubleSummaryStatistics all =
          view.series().values().stream()
              .flatMap(row -> row.values().stream())
              .mapToDouble(metric::value)
              .summaryStatistics();
      up = Axis.logarithmic(all.getMin(), all.getMax());
    }

    Canvas draw(List<Line> lines) {
      Canvas canvas = new Canvas();
      drawAxes(canvas);
      // From the top down, each label stands beside its line's end, or below the label before.
      double free = 0;
      for (Line line : lines.stream().sorted(Comparator.comparing(one -> y(one.end()))).toList()) {
        Style style = STYLES.get(lines.indexOf(line));
        String path =
            line.points.stream()
                .map(point -> Canvas.point(x(point), y(point)))
                .collect(joining("L"));
        canvas.add(
            "<path d='M%s' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>",
            path, style.colour, style.dashes);
        line.points.forEach(point -> mark(canvas, x(point), y(point), style));

        double y = Math.max(y(line.end()), free + Canvas.LINE_HEIGHT / 2.0);
        canvas.gridLine(x(line.end()), y(line.end()), LABELS - 7, y);
        mark(canvas, LABELS - 7, y, style);
        String figure = view.standings().figure(line.end()).toString();
        free = y - Canvas.LINE_HEIGHT / 2.0;
        for (String text : line.name.isEmpty() ? List.of(figure) : List.of(line.name, figure)) {
          free = canvas.paragraph(LABELS, free, WIDTH - LABELS, text, "");
        }
        free += 3;
      }
      return canvas;
    }

    private static void mark(Canvas canvas, double x, double y, Style style) {
      canvas.add("<path d='M%s%s' fill='%s'/>", Canvas.point(x, y), style.marker, style.colour);
    }

    private void drawAxes(Canvas canvas) {
      for (double tick : up.atMost(6)) {
        canvas.gridLine(LEFT, y(tick), RIGHT, y(tick));
        canvas.text(LEFT - 4, y(tick), "end", metric.figure(tick).trimmed().toString());
      }
      double lastLabelEnd = 0;
      for (double tick : across.ticks()) {
        canvas.gridLine(x(tick), TOP, x(tick), BOTTOM);
        String label = String.valueOf((int) tick);
        double half = Canvas.widthOf(label) / 2;
        if (x(tick) - half > lastLabelEnd) {
          canvas.text(Math.min(x(tick), LABELS - 12 - half), BOTTOM + 13, "middle", label);
          lastLabelEnd = x(tick) + half + 8;
        }
      }
      String name = view.dimension() == Dimension.SIZE ? "size N" : view.dimension().parameter();
      canvas.text((LEFT + RIGHT) / 2.0, BOTTOM + 29, "middle", name + " (log scales)");
    }

    private double x(Timed point) {
      return x(Double.parseDouble(requireNonNull(point.entry().key().get(view.dimension()))));
    }

    private double x(double value) {
      return LEFT + INSET + (RIGHT - LEFT - 2 * INSET) * across.share(value);
    }

    private double y(Timed point) {
      return y(metric.value(point));
    }

    private double y(double value) {
      return BOTTOM - (BOTTOM - TOP) * up.share(value);
    }
  }
}
