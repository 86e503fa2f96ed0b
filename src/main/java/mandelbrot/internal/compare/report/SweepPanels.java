package mandelbrot.internal.compare.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.report.chart.LogAxis;
import mandelbrot.internal.compare.report.chart.Panel;
import mandelbrot.internal.compare.report.chart.Panel.Line;
import mandelbrot.internal.compare.report.chart.Panel.Point;
import mandelbrot.internal.compare.report.chart.Panel.Style;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row.Timed;

/** Deals the lines of a sweep out to plots, which all share their axes. */
final class SweepPanels {
  private SweepPanels() {}

  /** One panel if that can hold all lines; else each program gets as many as it needs. */
  static List<Panel> of(SweepView view) {
    Metric metric = view.standings().metric;
    DoubleSummaryStatistics figures =
        view.series().values().stream()
            .flatMap(row -> row.values().stream())
            .mapToDouble(metric::value)
            .summaryStatistics();
    LogAxis up = LogAxis.around(figures.getMin(), figures.getMax());
    List<Double> across = view.values().stream().map(Double::valueOf).toList();
    String parameter = view.dimension() == Dimension.SIZE ? "size N" : view.dimension().parameter();
    List<Panel> panels = new ArrayList<>();
    linesByTitle(view)
        .forEach(
            (title, lines) -> {
              for (int from = 0; from < lines.size(); from += Style.COUNT) {
                List<Line> few = lines.subList(from, Math.min(lines.size(), from + Style.COUNT));
                panels.add(new Panel(title, few, across, parameter, up, metric));
              }
            });
    return panels;
  }

  private static Map<String, List<Line>> linesByTitle(SweepView view) {
    boolean together = view.series().size() <= Style.COUNT;
    Map<String, List<Line>> lines = new LinkedHashMap<>();
    view.series()
        .forEach(
            (series, times) -> {
              Key key = times.values().iterator().next().entry().key().without(view.dimension());
              List<Line> own =
                  lines.computeIfAbsent(together ? "" : key.program(), none -> new ArrayList<>());
              own.add(
                  new Line(
                      together ? series : view.standings().sweep.settings(key),
                      points(times, view.standings().metric),
                      view.failureOf(series),
                      Style.of(own.size() % Style.COUNT)));
            });
    return lines;
  }

  private static List<Point> points(Map<String, Timed> times, Metric metric) {
    return times.entrySet().stream()
        .map(at -> new Point(Double.parseDouble(at.getKey()), metric.value(at.getValue())))
        .sorted(Comparator.comparing(Point::value))
        .toList();
  }
}
