package mandelbrot.internal.timing;

import java.util.List;
import mandelbrot.internal.machine.Machine;

/**
 * All that a comparison found.
 *
 * @param interrupted whether Ctrl-C cut it short
 */
public record Results(
    Machine machine, Mode mode, List<Timed> timed, List<Failure> failures, boolean interrupted) {
  /** What a time covers. */
  public enum Mode {
    /** A process from start to exit, with its output discarded. */
    WHOLE_PROCESS,
    /** One render in a warm JVM. Each run is a JMH fork. */
    JMH
  }
}
