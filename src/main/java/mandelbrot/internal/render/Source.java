package mandelbrot.internal.render;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** A technique that variants draw on, and that users can turn off. */
public enum Source {
  THREADS,
  SIMD,
  MACHINE_CODE,
  SHORTCUTS,
  CUDA;

  /** The name that users type. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Every technique, as a set that the caller may change. */
  public static Set<Source> all() {
    // Not an EnumSet, whose first use starts up reflection.
    return new LinkedHashSet<>(Arrays.asList(values()));
  }
}
