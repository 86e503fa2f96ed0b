package mandelbrot.internal.compare.race;

import java.nio.file.Path;
import java.util.List;
import mandelbrot.internal.compare.results.Results;
import org.jspecify.annotations.Nullable;

/**
 * How a race is timed.
 *
 * @param runs of each entry; with JMH, forks
 * @param profilers JMH's, each as its {@code -prof} takes them
 * @param keep the directory in which to keep what each entry prints, and its profiles
 * @param command the command line that asked for all this, to be saved with the results
 */
public record Rules(
    Results.Mode mode,
    Results.Output output,
    int runs,
    List<String> profilers,
    @Nullable Path keep,
    String command) {
  /** Whether nothing checks the output of a timed run. A JMH fork checks its own. */
  boolean discardsTimedOutput() {
    return mode == Results.Mode.WHOLE_PROCESS && output == Results.Output.DISCARD;
  }
}
