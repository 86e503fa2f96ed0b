package mandelbrot.internal.compare.verdicts;

import mandelbrot.internal.compare.results.Estimate;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * How many times as long one entry takes as another, and whether that difference is clear.
 *
 * @param interval its 95% confidence interval; null if either side has only one run
 * @param drift which the interval allows for; null within one race, and where it is not known
 */
public record Ratio(double value, @Nullable Interval interval, Doubt doubt, @Nullable Drift drift) {
  /** How often an interval may miss the true ratio. */
  public static final double ERROR_RATE = 0.05;

  /** Where a difference is not clear, fewer runs than this are named as the likely cause. */
  private static final int ENOUGH_RUNS = 5;

  /**
   * A ratio whose whole interval lies beyond this factor is clear among any number of rivals. With
   * few runs, their limit alone would doubt even a factor of ten.
   */
  private static final double BEYOND_DOUBT = 1.25;

  /** The bounds of a confidence interval. */
  public record Interval(double low, double high) {
    private boolean isBeyond(double factor) {
      return low > factor || high < 1 / factor;
    }

    private Interval widenedBy(double factor) {
      return new Interval(low / factor, high * factor);
    }

    /** For example "-1.2% to +3.4%". */
    public String percents() {
      return Words.percent(low) + " to " + Words.percent(high);
    }
  }

  /** Why a difference is not clear, in the words that must stand beside it. */
  public enum Doubt {
    NONE(""),
    FEW_RUNS("too few runs to tell"),
    CHANCE("no clear difference"),
    DRIFT("no clear difference, as the machine moved");

    public final String words;

    Doubt(String words) {
      this.words = words;
    }
  }

  /** For a comparison that stands alone, within one race. */
  public static Ratio of(Estimate quotient) {
    return of(quotient, null, ERROR_RATE, 1);
  }

  /**
   * The one rule for "clear": the interval leaves out 1, even with the machine's drift added, and
   * chance is too unlikely a cause.
   *
   * @param errorRate how often the interval may miss
   * @param limit the highest p-value that counts, which falls with the number of close rivals
   */
  static Ratio of(Estimate quotient, @Nullable Drift drift, double errorRate, double limit) {
    double value = quotient.value();
    if (quotient.runs() == 1) {
      return new Ratio(value, null, Doubt.FEW_RUNS, drift);
    }
    Interval ofRuns = new Interval(value, value).widenedBy(Math.exp(quotient.margin(errorRate)));
    Interval interval = drift == null ? ofRuns : ofRuns.widenedBy(drift.allowance());
    double least = quotient.chance() <= limit ? 1 : BEYOND_DOUBT;
    Doubt ofChance = quotient.runs() < ENOUGH_RUNS ? Doubt.FEW_RUNS : Doubt.CHANCE;
    Doubt doubt =
        interval.isBeyond(least) ? Doubt.NONE : ofRuns.isBeyond(least) ? Doubt.DRIFT : ofChance;
    return new Ratio(value, interval, doubt, drift);
  }

  public boolean clear() {
    return doubt == Doubt.NONE;
  }

  /** For example "1.25x (1.20 to 1.31)". */
  public String text() {
    return Figure.of(value)
        + "x"
        + (interval == null
            ? ""
            : " (" + Figure.of(interval.low()) + " to " + Figure.of(interval.high()) + ")");
  }
}
