package mandelbrot.internal.compare.results;

import org.jspecify.annotations.Nullable;

/**
 * How many times as long one entry takes as another, and whether that difference is clear.
 *
 * @param interval its 95% confidence interval; null if either side has only one run
 */
public record Ratio(double value, @Nullable Interval interval, boolean clear, boolean fewRuns) {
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
  }

  /** For a comparison that stands alone, as an entry's with its own baseline does. */
  public static Ratio of(Estimate quotient) {
    return of(quotient, 1);
  }

  /**
   * The one rule for "clear": the interval leaves out 1, and chance is too unlikely a cause.
   *
   * @param limit the highest p-value that counts, which falls with the number of close rivals
   */
  public static Ratio of(Estimate quotient, double limit) {
    Interval interval = quotient.interval();
    boolean clear =
        interval != null && interval.isBeyond(quotient.chance() <= limit ? 1 : BEYOND_DOUBT);
    return new Ratio(quotient.value(), interval, clear, quotient.runs() < ENOUGH_RUNS);
  }

  /** For example "1.25x (1.20 to 1.31)". */
  public String text() {
    return Figure.of(value)
        + "x"
        + (interval == null
            ? ""
            : " (" + Figure.of(interval.low()) + " to " + Figure.of(interval.high()) + ")");
  }

  /** What must stand beside it; empty if it is clear. */
  public String doubt() {
    return clear ? "" : doubt(fewRuns);
  }

  /** The words for a difference that is not clear. */
  public static String doubt(boolean fewRuns) {
    return fewRuns ? "too few runs to tell" : "no clear difference";
  }
}
