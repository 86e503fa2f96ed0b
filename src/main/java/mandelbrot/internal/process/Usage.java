package mandelbrot.internal.process;

import org.jspecify.annotations.Nullable;

/**
 * What one run cost.
 *
 * @param resources null where the operating system does not tell us
 */
public record Usage(double wallSeconds, @Nullable Resources resources) {
  /** The processor time and peak resident memory of the program alone, with its children. */
  public record Resources(double userSeconds, double systemSeconds, long peakRssBytes) {}
}
