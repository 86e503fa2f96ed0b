package mandelbrot.internal.compare.report.charts;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.SweepView;
import mandelbrot.internal.compare.report.charts.Canvas.Anchor;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Measurements;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.results.TimedEntry;

/**
 * A sweep of sizes, cores or threads as lines, above a legend that shows each line's own style.
 * Both axes are logarithmic, so that ideal scaling is a straight line and equal ratios are equal
 * distances.
 */
public final class LineChart {
  private static final int LEFT = 64, WIDTH = 370, HEIGHT = 250, INSET = 22;

  /** Series are set this far apart sideways, so that their error bars do not hide each other. */
  private static final double DODGE = 4, MOST_DODGE = 30;

  private final Report report;
  private final Metric metric;
  private final SweepView view;
  private final Palette palette;
  private final Axis across;
  private final Axis up;

  private LineChart(Report report, SweepView view) {
    this.report = report;
    this.view = view;
    metric = report.metric();
    palette = new Palette(report.results());
    across =
        new Axis(view.values().stream().map(Double::valueOf).toList(), /* logarithmic= */ true);
    var runs =
        view.rows().values().stream()
            .flatMap(row -> row.values().stream())
            .flatMap(timed -> metric.of(timed).values().stream())
            .mapToDouble(value -> value)
            .summaryStatistics();
    up = Axis.logarithmic(runs.getMin(), runs.getMax());
  }

  /**
   * A chart for each sweep of sizes, cores or threads. A program that was not swept is left out,
   * since a line would claim that it was.
   */
  public static List<LineChart> of(Report report) {
    return SweepView.of(report, Dimension::isCount).stream()
        .map(view -> new LineChart(report, view))
        .toList();
  }

  public String title() {
    return "Median "
        + metric.noun()
        + " by "
        + view.dimension().parameter()
        + " (log scales, lower is better)";
  }

  /** The lines and the legend as two elements, which a page can set side by side. */
  public String svg() {
    Canvas lines = new Canvas();
    Canvas legend = new Canvas();
    draw(lines, 10, legend, 0);
    return lines.toSvg(title(), List.of()) + legend.toSvg("Legend", List.of());
  }

  /** Whether every timed entry is in it. */
  boolean showsAll() {
    return view.rows().values().stream().mapToInt(Map::size).sum() == report.ranked().size();
  }

  void draw(Canvas canvas, double top) {
    draw(canvas, top, canvas, top + HEIGHT + 48);
  }

  private void draw(Canvas canvas, double top, Canvas legend, double legendTop) {
    drawAxes(canvas, top);
    Sweep sweep = report.results().sweep();
    List<String> styles = new ArrayList<>();
    double y = legendTop;
    int index = 0;
    for (Map.Entry<String, Map<String, TimedEntry>> series : view.rows().entrySet()) {
      List<String> values = view.values().stream().filter(series.getValue()::containsKey).toList();
      String end = values.get(values.size() - 1);
      TimedEntry last = requireNonNull(series.getValue().get(end));
      // The colour gives the program, and the dashes its other settings.
      String settings = sweep.settings(last.entry().key().without(view.dimension()));
      if (!settings.isEmpty() && !styles.contains(settings)) {
        styles.add(settings);
      }
      String dashes = dashes(Math.max(0, styles.indexOf(settings)));
      int count = view.rows().size();
      double shift = (index++ - (count - 1) / 2.0) * Math.min(DODGE, MOST_DODGE / count);
      drawSeries(canvas, top, values.stream().map(series.getValue()::get).toList(), shift, dashes);

      List<String> label = new ArrayList<>(Canvas.label(series.getKey()));
      label.add(
          label.remove(label.size() - 1)
              + ": "
              + metric.figure(metric.of(last).median())
              + (end.equals(view.values().get(view.values().size() - 1)) ? "" : " at " + end));
      y += Canvas.LINE_HEIGHT * label.size() / 2.0;
      legend.line(Canvas.MARGIN, y, LEFT - 12, y, palette.colour(last.entry()), dashes);
      legend.marker(LEFT - 12, y, palette.marker(last.entry()), palette.colour(last.entry()));
      legend.text(LEFT, y, Anchor.START, label);
      y += Canvas.LINE_HEIGHT * label.size() / 2.0;
    }
    legend.errorBarUpright(LEFT - 12, y + 7, y + 19, Canvas.INK);
    legend.text(LEFT, y + 13, Anchor.START, "from the least run to the greatest");
  }

  /** Solid, dashed, dotted, and then a dash with more and more dots. */
  private static String dashes(int style) {
    return switch (style) {
      case 0 -> "none";
      case 1 -> "7 4";
      case 2 -> "2 3";
      default -> "9 3" + " 2 3".repeat(style - 2);
    };
  }

  private void drawAxes(Canvas canvas, double top) {
    for (double tick : up.ticks()) {
      canvas.gridLine(LEFT, y(top, tick), LEFT + WIDTH, y(top, tick));
      canvas.text(LEFT - 8, y(top, tick), Anchor.END, metric.figure(tick).trimmed().toString());
    }
    double lastLabelEnd = 0;
    for (double tick : across.ticks()) {
      canvas.gridLine(x(tick), top, x(tick), top + HEIGHT);
      String label = String.valueOf((int) tick);
      double half = Canvas.widthOf(label) / 2;
      if (x(tick) - half > lastLabelEnd) {
        canvas.text(x(tick), top + HEIGHT + 14, Anchor.MIDDLE, label);
        lastLabelEnd = x(tick) + half + 4;
      }
    }
    canvas.text(
        LEFT + WIDTH / 2.0,
        top + HEIGHT + 32,
        Anchor.MIDDLE,
        view.dimension() == Dimension.SIZE ? "size N" : view.dimension().parameter());
  }

  private void drawSeries(
      Canvas canvas, double top, List<TimedEntry> points, double shift, String dashes) {
    double lastX = 0;
    double lastY = 0;
    for (TimedEntry point : points) {
      String colour = palette.colour(point.entry());
      Measurements runs = metric.of(point);
      double x =
          shift + x(Double.parseDouble(requireNonNull(point.entry().key().get(view.dimension()))));
      double y = y(top, runs.median());
      if (lastX > 0) {
        canvas.line(lastX, lastY, x, y, colour, dashes);
      }
      canvas.errorBarUpright(
          x, y(top, runs.statistics().getMin()), y(top, runs.statistics().getMax()), colour);
      canvas.marker(x, y, palette.marker(point.entry()), colour);
      lastX = x;
      lastY = y;
    }
  }

  private double x(double value) {
    return LEFT + INSET + (WIDTH - 2 * INSET) * across.share(value);
  }

  private double y(double top, double value) {
    return top + HEIGHT * (1 - up.share(value));
  }
}
