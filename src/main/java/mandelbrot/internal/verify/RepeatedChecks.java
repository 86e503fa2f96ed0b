package mandelbrot.internal.verify;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Several runs of one check. A race shows as runs that do not all end alike. */
public final class RepeatedChecks {
  private final Set<List<String>> ways = new HashSet<>();
  private Check shown;
  private int shownRun = 1;
  private int runs;
  private int wrong;

  /** Begins with the first run. */
  public RepeatedChecks(Check first) {
    shown = first;
    add(first);
  }

  /** Takes the next run. */
  public void add(Check check) {
    runs++;
    if (!check.passed()) {
      ways.add(List.of(check.status(), check.digest()));
      if (wrong++ == 0) {
        shown = check;
        shownRun = runs;
      }
    }
  }

  /** The first run that failed, or else the first. */
  public Check shown() {
    return shown;
  }

  /** How many runs were wrong, and whether in the same way. */
  public List<String> summary() {
    if (wrong == 0) {
      return List.of("All " + runs + " runs were right.");
    }
    if (wrong == runs && ways.size() == 1) {
      return List.of("All " + runs + " runs were wrong, in the same way.");
    }
    String how = ways.size() == 1 ? "in the same way" : "in " + ways.size() + " different ways";
    return List.of(
        "%s of %s runs %s; the one above is run %s."
            .formatted(wrong, runs, wrong == 1 ? "was wrong" : "were wrong, " + how, shownRun),
        "The result varies from run to run: look for a race, or for memory that is never set.");
  }
}
