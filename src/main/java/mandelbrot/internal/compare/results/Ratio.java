package mandelbrot.internal.compare.results;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * How many times as long one entry takes as another.
 *
 * <p>It rests on trimmed means of the logarithms. Unlike a mean, these ignore a stray run. Unlike a
 * median, they do not jump from one mode to the other when times are bimodal. Below five runs
 * nothing is trimmed and the interval is Welch's, so two runs a side still give one.
 *
 * @param interval its 95% confidence interval; null if either side has only one run
 * @param chance the two-sided p-value: how often equal programs would differ by this much
 */
public record Ratio(double value, @Nullable Interval interval, double chance) {
  /** For a ratio whose runs are not known. */
  public Ratio(double value, @Nullable Interval interval) {
    this(value, interval, 1);
  }

  /** With fewer pairs, the degrees of freedom that pairing gives up cost more than it gains. */
  private static final int FEWEST_PAIRS = 4;

  /** The bounds of a confidence interval. */
  public record Interval(double low, double high) {}

  /** For times from different comparisons, with Yuen's interval. */
  public static Ratio of(Measurements numerator, Measurements denominator) {
    TrimmedMean a = TrimmedMean.of(numerator);
    TrimmedMean b = TrimmedMean.of(denominator);
    if (a.freedom == 0 || b.freedom == 0) {
      return new Ratio(Math.exp(a.value - b.value), null);
    }
    double variance = a.variance + b.variance;
    double shares = a.variance * a.variance / a.freedom + b.variance * b.variance / b.freedom;
    return around(a.value - b.value, variance, shares == 0 ? 1 : variance * variance / shares);
  }

  /** For times from the same rounds, where a slow spell hits both sides and cancels. */
  public static Ratio paired(Measurements numerator, Measurements denominator) {
    Measurements ratios = numerator.over(denominator);
    if (ratios.values().size() < FEWEST_PAIRS) {
      return of(numerator, denominator);
    }
    TrimmedMean mean = TrimmedMean.of(ratios);
    return around(mean.value, mean.variance, mean.freedom);
  }

  /** For example "1.25x (1.20 to 1.31)". */
  public String text() {
    return Figure.of(value)
        + "x ("
        + (interval == null
            ? "no interval"
            : Figure.of(interval.low()) + " to " + Figure.of(interval.high()))
        + ")";
  }

  /** Whether the whole interval lies above 1, or below it. */
  public boolean isClear() {
    return isBeyond(1);
  }

  /** Whether the whole interval lies above that factor, or below its inverse. */
  public boolean isBeyond(double factor) {
    return interval != null && (interval.low() > factor || interval.high() < 1 / factor);
  }

  private static Ratio around(double log, double variance, double freedom) {
    TDistribution distribution = new TDistribution(null, freedom);
    double t = distribution.inverseCumulativeProbability(0.975);
    // Times that are all equal have no variance, and rounding must not pass for a difference.
    double margin = Math.max(1e-9, t * Math.sqrt(variance));
    return new Ratio(
        Math.exp(log),
        new Interval(Math.exp(log - margin), Math.exp(log + margin)),
        2 * distribution.cumulativeProbability(-Math.abs(log) * t / margin));
  }

  /** The mean logarithm without the lowest and the highest fifth, and that mean's own variance. */
  private record TrimmedMean(double value, double variance, int freedom) {
    static TrimmedMean of(Measurements times) {
      double[] logs = times.values().stream().mapToDouble(Math::log).sorted().toArray();
      int all = logs.length;
      int cut = all / 5;
      int kept = all - 2 * cut;
      // For the variance, a trimmed run counts as the nearest one that is kept.
      Arrays.fill(logs, 0, cut, logs[cut]);
      Arrays.fill(logs, all - cut, all, logs[all - cut - 1]);
      double squares = StatUtils.variance(logs) * (all - 1);
      return new TrimmedMean(
          StatUtils.mean(logs, cut, kept), kept == 1 ? 0 : squares / kept / (kept - 1), kept - 1);
    }
  }
}
