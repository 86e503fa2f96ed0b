package mandelbrot.internal.timing;

import java.util.List;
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

  /** Whether the runs scatter by more than a tenth of their median. */
  public boolean isNoisy() {
    return statistics().getStandardDeviation() > 0.1 * median();
  }
}
