package mandelbrot.internal.verify;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import mandelbrot.internal.verify.Check.Verdict;

/**
 * Several runs of one check. A data race shows as runs that do not all end alike.
 *
 * @param shown the one that is diagnosed: the first wrong one, or else the first
 */
public record Repeats(Check shown, Tally tally) {
  /** One run of a variant or a program. */
  public interface Attempt<E extends Exception> {
    Check check(int size) throws E, IOException;
  }

  /**
   * How the runs ended.
   *
   * @param ways how many different results the wrong runs had
   * @param shownRun the number of the run that is shown
   */
  public record Tally(int count, int wrong, int ways, int shownRun, int timeouts) {}

  /** Of a check that is not repeated, such as a file's. */
  public static Repeats once(Check check) {
    return new Repeats(check, new Tally(1, 0, 0, 1, 0));
  }

  public static <E extends Exception> Repeats run(Attempt<E> attempt, int size, int count)
      throws E, IOException {
    Check shown = attempt.check(size);
    Set<List<String>> ways = new HashSet<>();
    int shownRun = 1;
    int wrong = 0;
    int timeouts = 0;
    for (int run = 1; run <= count; run++) {
      Check check = run == 1 ? shown : attempt.check(size);
      if (!check.passed()) {
        ways.add(List.of(check.status(), check.digest()));
        timeouts += check.verdict() == Verdict.TIMED_OUT ? 1 : 0;
        if (wrong++ == 0) {
          shown = check;
          shownRun = run;
        }
      }
    }
    return new Repeats(shown, new Tally(count, wrong, ways.size(), shownRun, timeouts));
  }

  public boolean allTimedOut() {
    return tally.timeouts == tally.count;
  }
}
