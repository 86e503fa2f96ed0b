package mandelbrot.internal.compare.verdicts;

import java.util.stream.IntStream;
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
  private static final double GROWTH = 1.3;

  /**
   * The look after so many rounds may err most often. Earlier ones can find only large differences,
   * which are clear anyway. Later ones get ever less, so the sum is bounded for any budget.
   */
  private static final double PEAK_ROUNDS = 32, PEAK_RATE = 0.0135, SLOPE = 1.5;

  /** Looks at the same runs mostly err together, so they are worth this share of their sum. */
  private static final double OVERLAP = 0.5;

  private Looks() {}

  public static boolean isDueAfter(int rounds) {
    return all().anyMatch(look -> look == rounds);
  }

  /** Only after even numbers of rounds, when each of two sides has gone first equally often. */
  private static IntStream all() {
    return IntStream.iterate(
        FIRST, look -> look < 1e6, look -> 2 * (int) Math.round(look * GROWTH / 2));
  }

  /**
   * How often an interval of that race may miss. A race that has spent its budget gets what its
   * remaining looks would have had.
   *
   * @param questions how many intervals could have ended the race, and so share the allowance
   */
  static double errorRate(Race race, int runs, int questions) {
    return switch (race.conditions().stopped()) {
      case AFTER_RUNS -> Ratio.ERROR_RATE;
      case WHEN_SETTLED -> rate(runs) / Math.max(1, questions);
      case AT_BUDGET -> Math.max(rate(runs), unspent(runs)) / Math.max(1, questions);
    };
  }

  private static double rate(int rounds) {
    return PEAK_RATE * Math.pow(Math.min(rounds / PEAK_ROUNDS, PEAK_ROUNDS / rounds), SLOPE);
  }

  private static double unspent(int rounds) {
    return OVERLAP * all().filter(look -> look >= rounds).mapToDouble(Looks::rate).sum();
  }
}
