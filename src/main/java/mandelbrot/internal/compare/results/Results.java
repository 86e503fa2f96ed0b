package mandelbrot.internal.compare.results;

import java.util.List;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.machine.Machine;
import org.jspecify.annotations.Nullable;

/**
 * All that a race found, or several that were merged.
 *
 * @param origins one for each race; none in files of release 1.2 and before
 * @param rows in the order in which they were entered
 * @param interrupted whether Ctrl-C cut it short
 */
public record Results(
    Machine machine,
    Mode mode,
    Output output,
    List<Origin> origins,
    List<Result> rows,
    List<Warning> warnings,
    boolean interrupted) {

  /** What a time covers. */
  public enum Mode {
    /** A process from start to exit. */
    WHOLE_PROCESS,
    /** One render in a warm JVM. Each run is a JMH fork. */
    JMH
  }

  /** Where the pictures of timed whole-process runs went. */
  public enum Output {
    /** Into a pipe, where each was checked. */
    CHECK,
    /** To the null device, unseen. */
    DISCARD
  }

  /**
   * When and how a race was run. It is saved as it stands, and the command holds every option.
   *
   * @param race as in {@link Timed#race}
   * @param date in UTC, such as 2026-03-01T12:00:00Z
   * @param verifiedAt the sizes at which entries were checked without being timed
   * @param cpuQuota the cores' worth of time to which a container held the race, if one did
   */
  public record Origin(
      int race, String date, String command, List<Integer> verifiedAt, @Nullable Double cpuQuota) {}

  /**
   * What may have made a race unfair.
   *
   * @param fact for every reader
   * @param advice a sentence for whoever ran the race, which is not saved; may be empty
   */
  public record Warning(String fact, String advice) {}

  public List<Entry> entries() {
    return rows.stream().map(Result::entry).toList();
  }

  public List<Timed> timed() {
    return rows.stream().filter(Timed.class::isInstance).map(Timed.class::cast).toList();
  }

  public List<Failed> failures() {
    return rows.stream().filter(Failed.class::isInstance).map(Failed.class::cast).toList();
  }

  public Sweep sweep() {
    return Sweep.of(entries());
  }

  /** Whether its times come from more than one race. */
  public boolean isMerged() {
    return timed().stream().map(Timed::race).distinct().count() > 1;
  }
}
