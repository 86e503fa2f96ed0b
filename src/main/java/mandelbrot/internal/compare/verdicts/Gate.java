package mandelbrot.internal.compare.verdicts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.verdicts.Change.Judged;
import mandelbrot.internal.text.Words;
import org.apache.commons.lang3.ObjectUtils;

/**
 * What {@code --fail-if-slower} has found.
 *
 * @param percent how much slower an entry may be
 * @param failures why the exit code is 1; empty if it is not
 */
public record Gate(double percent, Outcome outcome, List<String> failures) {
  /** From the best to the worst. */
  public enum Outcome {
    PASSED,
    UNDECIDED,
    FAILED;

    /** Where the whole interval lies: within the limit, across it, or beyond it. */
    public static Outcome of(Ratio ratio, double percent) {
      Ratio.Interval interval = ratio.interval();
      if (interval != null && !exceeds(interval.high(), percent)) {
        return PASSED;
      }
      return interval != null && exceeds(interval.low(), percent) ? FAILED : UNDECIDED;
    }
  }

  /**
   * The gate on those changes.
   *
   * @param obstacles what else keeps it from judging, and so fails it
   */
  static Gate of(double percent, List<Change> changes, List<String> obstacles, Report report) {
    List<String> failures = new ArrayList<>(obstacles);
    failures.addAll(obstaclesIn(changes, obstacles.isEmpty(), report));
    Outcome worst = failures.isEmpty() ? Outcome.PASSED : Outcome.FAILED;
    String slower = report.metric().worse();
    for (Change change : changes) {
      if (change instanceof Judged judged && judged.ratio().interval() != null) {
        Outcome outcome = Outcome.of(judged.ratio(), percent);
        worst = ObjectUtils.max(worst, outcome);
        if (outcome == Outcome.FAILED) {
          failures.add(
              "%s is more than %s%% %s than its baseline"
                  .formatted(change.name(), percent, slower));
        } else if (exceeds(judged.ratio().value(), percent)) {
          failures.add(
              "%s, and its estimate of %s is beyond the limit of %s%%"
                  .formatted(
                      atWorst(judged, report.metric()),
                      Words.percent(judged.ratio().value()),
                      percent));
        }
      }
    }
    return new Gate(percent, worst, failures);
  }

  private static List<String> obstaclesIn(List<Change> changes, boolean noOther, Report report) {
    List<String> obstacles = new ArrayList<>();
    Set<Change.Verdict> verdicts = changes.stream().map(Change::verdict).collect(toSet());
    if (noOther && Set.of(Change.Verdict.REFERENCE).containsAll(verdicts)) {
      obstacles.add(
          (changes.isEmpty() ? "no entry" : "only the reference")
              + " has a baseline, so --fail-if-slower had nothing to check");
    }
    if (verdicts.contains(Change.Verdict.ONE_RUN)) {
      obstacles.add(
          "--fail-if-slower needs 2 runs or more on each side, to tell a change from noise");
    }
    if (verdicts.contains(Change.Verdict.NO_REFERENCE)) {
      obstacles.add(
          "--fail-if-slower cannot judge without times for the reference, "
              + report.reference()
              + ", from the same race as each entry");
    }
    return obstacles;
  }

  /** What is known of an undecided entry, which has an interval. */
  public static String atWorst(Judged change, Metric metric) {
    String most = Words.excess(requireNonNull(change.ratio().interval()).high());
    return "%s could be up to %s %s".formatted(change.name(), most, metric.worse());
  }

  /** Whether a ratio is beyond a limit of so many percent. */
  public static boolean exceeds(double ratio, double percent) {
    return ratio > 1 + percent / 100;
  }
}
