package mandelbrot.internal.compare.race;

import java.util.List;
import mandelbrot.internal.compare.results.Results;

/**
 * How a race is timed.
 *
 * @param runs of each entry; with JMH, forks
 * @param profilers JMH's, each as its {@code -prof} takes them
 */
public record Rules(Results.Mode mode, Results.Output output, int runs, List<String> profilers) {
  /** Whether nothing checks the output of a timed run. A JMH fork checks its own. */
  boolean leavesRunsUnseen() {
    return mode == Results.Mode.WHOLE_PROCESS && output == Results.Output.DISCARD;
  }
}
