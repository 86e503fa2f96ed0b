package mandelbrot.internal.compare.results;

import java.util.List;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** A figure for each run of one entry, such as its time: at least one, all positive. */
public record Measurements(List<Double> values) {
  public double median() {
    return statistics().getPercentile(50);
  }

  /** The mean, the standard deviation, the extremes and more. */
  public DescriptiveStatistics statistics() {
    return new DescriptiveStatistics(values.stream().mapToDouble(s -> s).toArray());
  }

  /** The standard deviation as a share of the entry's figure; 0 for a single run. */
  public double spread() {
    return statistics().getStandardDeviation() / Estimate.of(this).value();
  }
}
