package mandelbrot.internal.compare.programs;

import java.util.List;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.process.ShellWords;

/** A named set of flags for a JVM. */
public record JvmFlags(String name, List<String> words) {
  /** The JVM as it comes. */
  public static final JvmFlags NONE = new JvmFlags(Key.NO_FLAGS, List.of());

  /**
   * Reads {@code NAME=FLAGS}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static JvmFlags parse(String spec) {
    int equals = spec.indexOf('=');
    String name = spec.substring(0, Math.max(0, equals)).strip();
    if (name.isEmpty() || name.startsWith("-")) {
      throw new IllegalArgumentException(
          "expected NAME=FLAGS, such as g1=-XX:+UseG1GC or default=, not '" + spec + "'");
    }
    return new JvmFlags(name, ShellWords.of(spec.substring(equals + 1)));
  }
}
