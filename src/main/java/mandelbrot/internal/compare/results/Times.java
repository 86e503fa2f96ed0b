package mandelbrot.internal.compare.results;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The seconds that the runs of one entry took: at least one, all positive. */
public record Times(List<Double> seconds) {
  /** The figure by which entries are ranked. */
  public double median() {
    return statistics().getPercentile(50);
  }

  /** The mean, the standard deviation, the extremes and more. */
  public DescriptiveStatistics statistics() {
    return new DescriptiveStatistics(seconds.stream().mapToDouble(s -> s).toArray());
  }

  /** Each run in units of the other's run of the same round, for the rounds that both finished. */
  public Times over(Times other) {
    return new Times(
        IntStream.range(0, Math.min(seconds.size(), other.seconds.size()))
            .mapToObj(round -> seconds.get(round) / other.seconds.get(round))
            .toList());
  }

  /** Whether the runs scatter by more than a tenth of their median. */
  public boolean isNoisy() {
    return statistics().getStandardDeviation() > 0.1 * median();
  }
}
