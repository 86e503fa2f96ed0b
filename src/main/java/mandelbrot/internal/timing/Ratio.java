package mandelbrot.internal.timing;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * One median over another.
 *
 * @param interval its 95% confidence interval; null if either side has only one run
 */
public record Ratio(double value, @Nullable Interval interval) {
  /** The bounds of a confidence interval. */
  public record Interval(double low, double high) {}

  /**
   * Welch's interval on the logarithms of the times, widened because a median's variance is up to
   * pi/2 times a mean's. Unlike a bootstrap, it does not grow overconfident with few runs.
   */
  public static Ratio of(Times numerator, Times denominator) {
    double value = numerator.median() / denominator.median();
    int n = numerator.seconds().size();
    int m = denominator.seconds().size();
    if (n < 2 || m < 2) {
      return new Ratio(value, null);
    }
    double a = logVariance(numerator) / n;
    double b = logVariance(denominator) / m;
    if (a + b == 0) {
      return new Ratio(value, new Interval(value, value));
    }
    double freedom = (a + b) * (a + b) / (a * a / (n - 1) + b * b / (m - 1));
    double t = new TDistribution(freedom).inverseCumulativeProbability(0.975);
    double factor = Math.exp(t * Math.sqrt(Math.PI / 2 * (a + b)));
    return new Ratio(value, new Interval(value / factor, value * factor));
  }

  /** Whether the interval leaves out 1. */
  public boolean isClear() {
    return interval != null && (interval.low() > 1 || interval.high() < 1);
  }

  private static double logVariance(Times times) {
    return StatUtils.variance(times.seconds().stream().mapToDouble(Math::log).toArray());
  }
}
