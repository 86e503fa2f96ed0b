package mandelbrot.internal.compare.verdicts;

import java.util.Optional;
import mandelbrot.internal.compare.results.Estimate;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.text.Words;

/**
 * How far the machine's own speed moved between two races, as their controls show it.
 *
 * <p>It is no divisor, since a program feels other load more or less than the control does. It only
 * widens the interval of a change.
 *
 * @param ratio the control's time in the one race, over that in the other
 * @param allowance the factor by which an unchanged program may differ for that reason
 */
public record Drift(double ratio, double allowance) {
  /**
   * The control does not feel all that slows a process, such as the page cache. On a quiet machine,
   * a program moved this much between races while the control stood still.
   */
  private static final double LEAST_ALLOWANCE = 1.03;

  /** None if either race has no control, or for memory, which does not depend on speed. */
  public static Optional<Drift> between(Race before, Race now, Metric metric) {
    if (metric == Metric.MEMORY || before.control().size() < 2 || now.control().size() < 2) {
      return Optional.empty();
    }
    Estimate moved = Estimate.of(now.control()).over(Estimate.of(before.control()));
    // The control sees only moments of each race, so its own uncertainty counts too.
    double most = Math.exp(Math.abs(moved.log()) + moved.margin(Ratio.ERROR_RATE));
    return Optional.of(new Drift(moved.value(), Math.max(LEAST_ALLOWANCE, most)));
  }

  /** For example "+12.0% in time, and at worst by 15.3%". */
  public String text() {
    return Words.percent(ratio) + " in time, and at worst by " + Words.excess(allowance);
  }
}
