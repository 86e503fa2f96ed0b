package mandelbrot.internal.process;

/**
 * How a program ended, and what it cost.
 *
 * @param status the exit status or the signal's number, according to the ending
 * @param stderrTail the end of its standard error, raw
 */
public record Outcome(Ending ending, int status, String stderrTail, Usage usage) {
  /** Why a program is no longer running. */
  public enum Ending {
    EXITED,
    KILLED,
    TIMED_OUT,
    NOT_STARTED,
    FLOODED_STDERR,
    STOPPED_BY_READER
  }

  /** Whether it ran to its end and exited with 0. */
  public boolean succeeded() {
    return ending == Ending.EXITED && status == 0;
  }
}
