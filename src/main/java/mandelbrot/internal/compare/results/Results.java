package mandelbrot.internal.compare.results;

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
    boolean interrupted) {
  /** Its entries, timed or failed. */
  public List<Entry> entries() {
    return Stream.concat(
            timed.stream().map(TimedEntry::entry), failures.stream().map(FailedEntry::entry))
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
