package mandelbrot.internal.compare.programs;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.render.Settings;

/**
 * What a program is to run under. A program ignores the conditions that do not apply to it.
 *
 * @param cpus the only CPUs that it may use; empty for no limit
 * @param directory where it is built and run, and where its paths start
 */
public record RunConditions(
    int size,
    Settings settings,
    Jdk jdk,
    JvmFlags flags,
    List<Integer> cpus,
    Duration timeout,
    Path directory) {

  /** In the working directory. */
  public RunConditions(
      int size, Settings settings, Jdk jdk, JvmFlags flags, List<Integer> cpus, Duration timeout) {
    this(size, settings, jdk, flags, cpus, timeout, Launch.HERE);
  }

  public RunConditions with(JvmFlags other) {
    return new RunConditions(size, settings, jdk, other, cpus, timeout, directory);
  }

  public RunConditions withSize(int other) {
    return new RunConditions(other, settings, jdk, flags, cpus, timeout, directory);
  }

  public RunConditions in(Path other) {
    return new RunConditions(size, settings, jdk, flags, cpus, timeout, other);
  }
}
