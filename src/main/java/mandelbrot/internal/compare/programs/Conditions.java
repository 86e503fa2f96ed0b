package mandelbrot.internal.compare.programs;

import java.time.Duration;
import mandelbrot.internal.render.Settings;

/** What an program is to run under. It takes from these what applies to it. */
public record Conditions(int size, Settings settings, Jdk jdk, JvmFlags flags, Duration timeout) {
  /** The same at another size. */
  public Conditions withSize(int other) {
    return new Conditions(other, settings, jdk, flags, timeout);
  }
}
