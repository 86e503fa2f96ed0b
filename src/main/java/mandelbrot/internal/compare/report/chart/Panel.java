package mandelbrot.internal.compare.report.chart;

import java.util.Comparator;
import java.util.List;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.text.Tone;
import org.apache.commons.lang3.StringUtils;

/**
 * One plot of a sweep: a few lines, each with its figure and name at its end. Its SVG measures in
 * percent, so it stretches to any width. The scale lies left of that width, and the labels right.
 *
 * @param title the program; empty if it has all lines of the sweep
 * @param across the swept values, from the least
 * @param parameter what those are
 */
public record Panel(
    String title,
    List<Line> lines,
    List<Double> across,
    String parameter,
    LogAxis up,
    Metric metric) {
  /** The room that the scale takes, and a line's figure. */
  public static final int LEFT = 56, FIGURE = 80;

  private static final int WIDEST_NAME = 210;

  /** The least width of the plot itself, as on a phone. */
  private static final int NARROWEST = 190;

  private static final int TOP = 10, BELOW = 42, INSET_PERCENT = 4;

  /** A line differs in colour, and in dashes or marker, from the others of its panel. */
  public record Style(String colour, String dashes, String marker) {
    private static final List<String> COLOURS =
        List.of(
            Canvas.BLUE,
            "#d9770b",
            "#1a9e85",
            "#c867a8",
            "#8c78e0",
            "#8f9422",
            "#b5705a",
            "#5f8fa3");
    private static final List<String> DASHES = List.of("none", "7 3", "2 3", "8 3 2 3");

    /** Paths from their centres. */
    private static final List<String> MARKERS =
        List.of(
            "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0z",
            "m0 -4.5l4 7h-8z",
            "m-3 -3h6v6h-6z",
            "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z");

    public static final int COUNT = COLOURS.size();

    public static Style of(int index) {
      return new Style(
          COLOURS.get(index), DASHES.get((index + index / 4) % 4), MARKERS.get(index % 4));
    }

    String line(double x1, double y1, double x2, double y2) {
      return Canvas.format(
          "<line x1='%.2f%%' y1='%.1f' x2='%.2f%%' y2='%.1f' stroke='%s' stroke-width='2'"
              + " stroke-dasharray='%s'/>",
          x1, y1, x2, y2, colour, dashes);
    }

    String mark(double x, double y) {
      return Canvas.format(
          "<svg x='%.2f%%' y='%.1f' overflow='visible'><path d='M0 0%s' fill='%s'/></svg>",
          x, y, marker, colour);
    }
  }

  /** A swept value, and the figure there. */
  public record Point(double value, double figure) {}

  /**
   * An entry along the sweep.
   *
   * @param points from left to right
   * @param failure where and how it first failed; empty if it did not
   */
  public record Line(String name, List<Point> points, String failure, Style style) {
    Point end() {
      return points.get(points.size() - 1);
    }

    /** Without its middle, if it is too long to stand beside the line. */
    String shortName() {
      String fitting = name;
      for (int kept = Math.min(name.length(), WIDEST_NAME / 4);
          Canvas.widthOf(fitting) > WIDEST_NAME;
          kept--) {
        fitting = StringUtils.abbreviateMiddle(name, "…", kept);
      }
      return fitting;
    }

    /** What a legend says of it. */
    public String caption() {
      return name + (name.isEmpty() || failure.isEmpty() ? "" : ": ") + failure;
    }

    /** Whether its label leaves out something that its caption has. */
    public boolean needsCaption() {
      return !caption().equals(shortName());
    }

    /** The elements of a sample, 12 pixels high. */
    public String sample() {
      return style.line(0, 6, 100, 6) + style.mark(50, 6);
    }
  }

  /** The room that the names take, beside the figures. */
  public int nameWidth() {
    return (int)
        lines.stream().mapToDouble(line -> Canvas.widthOf(line.shortName())).max().orElse(0);
  }

  public int height() {
    return bottom() + BELOW;
  }

  private int bottom() {
    return TOP + 170 + 16 * lines.size();
  }

  /** The elements that draw it. */
  public String svg() {
    Canvas canvas = new Canvas();
    drawAxes(canvas);
    for (Line line : lines) {
      Point last = null;
      for (Point point : line.points) {
        if (last != null) {
          canvas.add(
              "%s",
              line.style.line(x(last.value), y(last.figure), x(point.value), y(point.figure)));
        }
        canvas.add("%s", line.style.mark(x(point.value), y(point.figure)));
        last = point;
      }
    }
    drawLabels(canvas);
    return canvas.elements();
  }

  /** Each stands at its line's end, or as near as the others let it. */
  private void drawLabels(Canvas canvas) {
    List<Line> fromTop =
        lines.stream().sorted(Comparator.comparing(line -> -line.end().figure)).toList();
    double y = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < fromTop.size(); i++) {
      Line line = fromTop.get(i);
      double lowest = bottom() - 4 - Canvas.LINE_HEIGHT * (fromTop.size() - 1 - i);
      y = Math.min(lowest, Math.max(y(line.end().figure), y + Canvas.LINE_HEIGHT));
      canvas.add(
          "<text x='%.2f%%' dx='10' y='%.1f'><tspan fill='%s' font-weight='bold'>%s</tspan><tspan"
              + " fill='%s'>%s</tspan><tspan class='name'> %s</tspan></text>",
          x(line.end().value),
          y + 4,
          line.style.colour,
          metric.figure(line.end().figure),
          Canvas.colour(Tone.BAD),
          line.failure.isEmpty() ? "" : " ×",
          Canvas.escape(line.shortName()));
    }
  }

  private void drawAxes(Canvas canvas) {
    for (double tick : up.ticks()) {
      canvas.tick(y(tick), metric.figure(tick).trimmed().toString());
    }
    String label = "<text x='%.2f%%' y='%d' text-anchor='middle'>%s</text>";
    double free = Double.NEGATIVE_INFINITY;
    for (double value : across) {
      canvas.add(
          "<line x1='%.2f%%' x2='%1$.2f%%' y1='%d' y2='%d' %s/>",
          x(value), TOP, bottom(), Canvas.GRID);
      double half = 50 * (Canvas.widthOf("" + (int) value) + 4) / NARROWEST;
      if (x(value) - half > free) {
        canvas.add(label, x(value), bottom() + 17, (int) value);
        free = x(value) + half;
      }
    }
    canvas.add(label, 50.0, bottom() + 35, parameter + " (log scales)");
  }

  private double x(double value) {
    LogAxis axis = new LogAxis(across.get(0), across.get(across.size() - 1));
    return INSET_PERCENT + (100 - INSET_PERCENT) * axis.share(value);
  }

  private double y(double figure) {
    return bottom() - (bottom() - TOP) * up.share(figure);
  }
}
