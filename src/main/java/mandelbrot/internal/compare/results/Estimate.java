package mandelbrot.internal.compare.results;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * A figure, or a quotient of figures, and how sure we are of it. Ranks, times and ratios all rest
 * on this.
 *
 * <p>An entry's figure is the mean of the logarithms of its runs, without the lowest and the
 * highest fifth. Unlike a mean, that ignores a stray run. Unlike a median, it does not jump when
 * times cluster around two values. Its variance is Yuen's. Up to four runs nothing is trimmed and
 * that is Student's, so two runs still give an interval.
 *
 * @param freedom the degrees of freedom; 0 if it rests on a single run
 * @param runs the fewest of any entry that it rests on
 */
public record Estimate(double log, double variance, double freedom, int runs) {

  /** Of one entry's runs. */
  public static Estimate of(List<Double> runs) {
    double[] logs = sortedLogs(runs);
    double cut = trimmed(logs.length);
    double sum = 0;
    for (int i = 0; i < logs.length; i++) {
      // A run on the edge counts with the part of it that is kept.
      sum += logs[i] * Math.max(0, Math.min(i + 1, logs.length - cut) - Math.max(i, cut));
    }
    return around(sum / (logs.length - 2 * cut), winsorisedLogs(runs));
  }

  /**
   * The quotient for runs from the same rounds, where a slow spell hits both sides and cancels.
   * This is Yuen's test for dependent samples: the pairing narrows the interval, and leaves the
   * value alone.
   */
  public static Estimate paired(List<Double> numerator, List<Double> denominator) {
    Estimate apart = of(numerator).over(of(denominator));
    if (apart.runs == 1) {
      return apart;
    }
    // After Ctrl-C, one side may have a last run without a partner.
    double[] above = winsorisedLogs(numerator.subList(0, apart.runs));
    double[] below = winsorisedLogs(denominator.subList(0, apart.runs));
    return around(apart.log, MathArrays.ebeSubtract(above, below));
  }

  /**
   * The same from each round's own quotient, of which the extremes are left out. Under changing
   * load that needs half the rounds, but its value is only near the quotient of the two figures.
   */
  public static Estimate byRounds(List<Double> numerator, List<Double> denominator) {
    return of(
        IntStream.range(0, Math.min(numerator.size(), denominator.size()))
            .mapToObj(round -> numerator.get(round) / denominator.get(round))
            .toList());
  }

  /** The quotient for independent estimates, with Welch's degrees of freedom. */
  public Estimate over(Estimate other) {
    int fewest = Math.min(runs, other.runs);
    if (fewest == 1) {
      return new Estimate(log - other.log, 0, 0, 1);
    }
    double sum = variance + other.variance;
    double shares = variance * variance / freedom + other.variance * other.variance / other.freedom;
    return new Estimate(log - other.log, sum, shares == 0 ? 1 : sum * sum / shares, fewest);
  }

  public double value() {
    return Math.exp(log);
  }

  /** The two-sided p-value: how often equal programs would differ by this much. */
  public double chance() {
    return runs == 1 ? 1 : 2 * distribution().cumulativeProbability(-Math.abs(log) / error());
  }

  /** How far the confidence interval reaches to each side of {@link #log}. It takes two runs. */
  public double margin(double errorRate) {
    return distribution().inverseCumulativeProbability(1 - errorRate / 2) * error();
  }

  /** Times that are all equal have no variance, and rounding must not pass for a difference. */
  private double error() {
    return Math.max(1e-10, Math.sqrt(variance));
  }

  private TDistribution distribution() {
    return new TDistribution(null, freedom);
  }

  private static Estimate around(double log, double[] winsorised) {
    int all = winsorised.length;
    double kept = all - 2 * trimmed(all);
    double squares = StatUtils.variance(winsorised) * (all - 1);
    return new Estimate(log, all == 1 ? 0 : squares / kept / (kept - 1), kept - 1, all);
  }

  /** In the order of the rounds, with each trimmed run counted as the nearest one that is kept. */
  private static double[] winsorisedLogs(List<Double> runs) {
    double[] sorted = sortedLogs(runs);
    double cut = trimmed(sorted.length);
    double low = at(cut, sorted);
    double high = at(sorted.length - 1 - cut, sorted);
    return runs.stream().mapToDouble(run -> Math.max(low, Math.min(high, Math.log(run)))).toArray();
  }

  private static double[] sortedLogs(List<Double> runs) {
    return runs.stream().mapToDouble(Math::log).sorted().toArray();
  }

  /** The value at an index that may lie between two. */
  private static double at(double index, double[] sorted) {
    double below = sorted[(int) index];
    return below + (index - (int) index) * (sorted[(int) Math.ceil(index)] - below);
  }

  /**
   * How many runs are left out at each end: a fifth from ten runs on, and before that a share that
   * grows from none at four. It is no whole number, since dropping two more runs at once would make
   * one more run worse than none.
   */
  private static double trimmed(int runs) {
    return Math.max(0, Math.min(runs / 5.0, (runs - 4) / 3.0));
  }
}
