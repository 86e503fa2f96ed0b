package mandelbrot.internal.compare.report.chart;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row.Timed;

/**
 * An entry's figure as a bar, with a dot for each run. Its SVG measures in percent, so it stretches
 * to any width.
 *
 * @param low where the scale of its ranking starts; above 0 if that is logarithmic
 * @param high where that scale ends
 */
public record Bar(Timed timed, Metric metric, double low, double high) {
  public static final int HEIGHT = 22;

  /** Beyond this span of times, a linear scale would shrink the best bars to equal slivers. */
  private static final int WIDEST_LINEAR = 25;

  /** The runs lie at these heights in turn, so that fewer hide each other. */
  private static final int[] LEVELS = {11, 6, 16, 8, 14};

  /** For each entry of a ranking, on a scale that holds every run. */
  public static List<Bar> of(List<Timed> ranking, Metric metric) {
    List<Double> runs = ranking.stream().flatMap(row -> metric.runs(row).stream()).toList();
    double high = Collections.max(runs);
    // Half the least value leaves the shortest bar visible.
    double low =
        high > WIDEST_LINEAR * metric.value(ranking.get(0)) ? Collections.min(runs) / 2 : 0;
    return ranking.stream().map(row -> new Bar(row, metric, low, high)).toList();
  }

  public double value() {
    return metric.value(timed);
  }

  /** Each run's figure, in the order of the rounds. */
  String runs() {
    return metric.runs(timed).stream()
        .map(run -> metric.figure(run).toString())
        .collect(joining(", "));
  }

  /** The elements that draw it. */
  public String svg() {
    String bar = "<rect y='3' height='16' width='%.2f%%' fill='%s' fill-opacity='.4'/>";
    String dot = "<circle cx='%.2f%%' cy='%d' r='2.2' fill='%s'/>";
    StringBuilder svg = new StringBuilder(Canvas.format(bar, percent(value()), Canvas.BLUE));
    int round = 0;
    for (double run : metric.runs(timed)) {
      svg.append(Canvas.format(dot, percent(run), LEVELS[round++ % LEVELS.length], Canvas.BLUE));
    }
    return svg.toString();
  }

  /** The elements that label the ends of its scale, once for all bars of a ranking. */
  public String scale() {
    return "<text y='15'>%s</text><text x='100%%' y='15' text-anchor='end'>%s</text>"
        .formatted(low == 0 ? "0" : metric.figure(low) + ", log scale", metric.figure(high));
  }

  private double percent(double value) {
    return 100 * (low == 0 ? value / high : Math.log(value / low) / Math.log(high / low));
  }
}
