package mandelbrot.internal.compare.verdicts;

import mandelbrot.internal.compare.results.Race;

/**
 * When a race that goes on until it is settled looks at its results, and what that costs.
 *
 * <p>Every look is one more chance for noise to pass for a difference. So looks come ever further
 * apart, and each may err only so seldom that all together stay within {@link Ratio#ERROR_RATE}.
 * StopTest measures that.
 */
public final class Looks {
  private static final int FIRST = 6;
  private static final double GROWTH = 1.25;

  /** How often one look may err, up to so many rounds. */
  private static final double RATE = 0.006, ROUNDS_AT_FULL_RATE = 60;

  private Looks() {}

  /** Only after an even number, when each of two sides has gone first equally often. */
  public static boolean isDueAfter(int rounds) {
    int look = FIRST;
    while (look < rounds) {
      look = 2 * (int) Math.ceil(look * GROWTH / 2);
    }
    return look == rounds;
  }

  /**
   * How often an interval of that race may miss. Later looks get less and less, so the sum is
   * bounded for any budget.
   *
   * @param questions how many intervals could have ended the race, and so share the allowance
   */
  static double errorRate(Race race, int runs, int questions) {
    return race.conditions().untilSettled()
        ? RATE * Math.min(1, ROUNDS_AT_FULL_RATE / runs) / Math.max(1, questions)
        : Ratio.ERROR_RATE;
  }
}
