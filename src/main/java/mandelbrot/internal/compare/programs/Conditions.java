package mandelbrot.internal.compare.programs;

import java.time.Duration;
import java.util.List;
import mandelbrot.internal.render.Settings;

/**
 * What a program is to run under. A program ignores the conditions that do not apply to it.
 *
 * @param cpus the only CPUs that it may use; empty for no limit
 */
public record Conditions(
    int size, Settings settings, Jdk jdk, JvmFlags flags, List<Integer> cpus, Duration timeout) {

  public Conditions with(JvmFlags other) {
    return new Conditions(size, settings, jdk, other, cpus, timeout);
  }

  public Conditions withSize(int other) {
    return new Conditions(other, settings, jdk, flags, cpus, timeout);
  }
}
