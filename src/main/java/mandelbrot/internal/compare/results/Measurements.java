package mandelbrot.internal.compare.results;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;

/** A figure for each run of one entry, such as its time: at least one, all positive. */
public record Measurements(List<Double> values) {
  /** The figure by which entries are ranked. */
  public double median() {
    return statistics().getPercentile(50);
  }

  /** The mean, the standard deviation, the extremes and more. */
  public DescriptiveStatistics statistics() {
    return new DescriptiveStatistics(values.stream().mapToDouble(s -> s).toArray());
  }

  /** Null for a single run. */
  public @Nullable Double standardDeviation() {
    return values.size() < 2 ? null : statistics().getStandardDeviation();
  }

  /** Each run in units of the other's run of the same round, for the rounds that both finished. */
  public Measurements over(Measurements other) {
    return new Measurements(
        IntStream.range(0, Math.min(values.size(), other.values.size()))
            .mapToObj(round -> values.get(round) / other.values.get(round))
            .toList());
  }

  /** Whether the runs scatter by more than a tenth of their median. */
  public boolean isNoisy() {
    return statistics().getStandardDeviation() > 0.1 * median();
  }
}
