package mandelbrot.internal.compare.report;

import static java.util.stream.Collectors.joining;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Result.Timed;

/**
 * An entry's figure as a bar, with a dot for each run. Its SVG measures in percent and holds no
 * text, so it stretches to any width.
 */
record Bar(Timed timed, Metric metric, Axis axis) {
  static final int HEIGHT = 22;

  /** Beyond this span of times, a linear scale would shrink the best bars to equal slivers. */
  private static final int WIDEST_LINEAR = 25;

  /** The runs lie at these heights in turn, so that fewer hide each other. */
  private static final int[] LEVELS = {11, 6, 16, 8, 14};

  /** A scale that holds every run of a ranking. */
  static Axis axis(List<Timed> ranking, Metric metric) {
    DoubleSummaryStatistics runs =
        ranking.stream()
            .flatMap(row -> metric.of(row).values().stream())
            .mapToDouble(value -> value)
            .summaryStatistics();
    return runs.getMax() > WIDEST_LINEAR * metric.value(ranking.get(0))
        // Start at half the least value, so that the shortest bar is visible.
        ? Axis.logarithmic(runs.getMin() / 2, runs.getMax())
        : Axis.linear(runs.getMax());
  }

  double value() {
    return metric.value(timed);
  }

  /** Each run's figure, in the order of the rounds. */
  String runs() {
    return metric.of(timed).values().stream()
        .map(run -> metric.figure(run).toString())
        .collect(joining(", "));
  }

  /** The elements that draw it. */
  String svg() {
    StringBuilder svg = new StringBuilder();
    for (double tick : labelled()) {
      svg.append(
          Canvas.format(
              "<line x1='%1$.2f%%' x2='%1$.2f%%' y2='100%%' %2$s/>", percent(tick), Canvas.GRID));
    }
    svg.append(
        Canvas.format(
            "<rect y='3' height='16' width='%.2f%%' fill='%s' fill-opacity='.4'/>",
            percent(value()), Canvas.BLUE));
    List<Double> runs = metric.of(timed).values();
    for (int i = 0; i < runs.size(); i++) {
      svg.append(
          Canvas.format(
              "<circle cx='%.2f%%' cy='%d' r='2.2' fill='%s'/>",
              percent(runs.get(i)), LEVELS[i % LEVELS.length], Canvas.BLUE));
    }
    return svg.toString();
  }

  /** The elements that label its scale, once for all bars of a ranking. */
  String scale() {
    StringBuilder svg = new StringBuilder();
    for (double tick : labelled()) {
      double at = percent(tick);
      svg.append(
          Canvas.format(
              "<text x='%.2f%%' y='15' text-anchor='%s'>%s</text>",
              at,
              at < 10 ? "start" : at > 90 ? "end" : "middle",
              metric.figure(tick).trimmed()
                  + (at == 0 && axis.logarithmic() ? ", log scale" : "")));
    }
    return svg.toString();
  }

  /** A phone has room for three labels, or two if one names the scale. */
  private List<Double> labelled() {
    return axis.atMost(axis.logarithmic() ? 2 : 3);
  }

  private double percent(double value) {
    return 100 * axis.share(value);
  }
}
