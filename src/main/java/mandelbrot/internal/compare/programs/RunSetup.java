package mandelbrot.internal.compare.programs;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.render.Settings;

/**
 * What one program is to run under. A program ignores what does not apply to it.
 *
 * @param cpus the only CPUs that it may use; empty for no limit
 * @param directory where it is built and run, and where its paths start
 */
public record RunSetup(
    int size,
    Settings settings,
    Jdk jdk,
    JvmFlags flags,
    List<Integer> cpus,
    Duration timeout,
    Path directory) {

  /** In the working directory. */
  public RunSetup(
      int size, Settings settings, Jdk jdk, JvmFlags flags, List<Integer> cpus, Duration timeout) {
    this(size, settings, jdk, flags, cpus, timeout, Launch.HERE);
  }

  public RunSetup with(JvmFlags other) {
    return new RunSetup(size, settings, jdk, other, cpus, timeout, directory);
  }

  public RunSetup withSize(int other) {
    return new RunSetup(other, settings, jdk, flags, cpus, timeout, directory);
  }

  public RunSetup in(Path other) {
    return new RunSetup(size, settings, jdk, flags, cpus, timeout, other);
  }
}
