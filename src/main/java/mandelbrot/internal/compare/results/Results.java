package mandelbrot.internal.compare.results;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.machine.Machine;

/**
 * All that a comparison found.
 *
 * @param interrupted whether Ctrl-C cut it short
 */
public record Results(
    Machine machine,
    Mode mode,
    Output output,
    List<TimedEntry> timed,
    List<FailedEntry> failures,
    boolean interrupted,
    Details details) {
  /**
   * What the entries alone do not tell.
   *
   * @param title what the user calls the comparison; empty if nothing
   * @param lineup the names of the entries in the order in which they were entered, if that is
   *     known
   * @param warnings sentences on what may have made the race unfair
   */
  public record Details(String title, List<String> lineup, List<String> warnings) {
    /** For results that were saved without any. */
    public static final Details NONE = new Details("", List.of(), List.of());
  }

  /** Results without a title, a line-up or warnings. */
  public Results(
      Machine machine,
      Mode mode,
      Output output,
      List<TimedEntry> timed,
      List<FailedEntry> failures,
      boolean interrupted) {
    this(machine, mode, output, timed, failures, interrupted, Details.NONE);
  }

  public Results with(Details other) {
    return new Results(machine, mode, output, timed, failures, interrupted, other);
  }

  /** Its entries, timed or failed, in the order of the line-up. */
  public List<Entry> entries() {
    return Stream.concat(
            timed.stream().map(TimedEntry::entry), failures.stream().map(FailedEntry::entry))
        .sorted(Comparator.comparingInt(entry -> details.lineup().indexOf(entry.name())))
        .toList();
  }

  public Sweep sweep() {
    return Sweep.of(entries().stream().map(Entry::key).toList());
  }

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
}
