package mandelbrot.internal.compare.programs;

import java.time.Duration;
import java.util.List;
import mandelbrot.internal.render.Settings;

/**
 * What a program is to run under. A program ignores the conditions that do not apply to it.
 *
 * @param cpus the only CPUs that it may use; empty for no limit
 */
public record RunConditions(
    int size, Settings settings, Jdk jdk, JvmFlags flags, List<Integer> cpus, Duration timeout) {

  public RunConditions with(JvmFlags other) {
    return new RunConditions(size, settings, jdk, other, cpus, timeout);
  }

  public RunConditions withSize(int other) {
    return new RunConditions(other, settings, jdk, flags, cpus, timeout);
  }
}
