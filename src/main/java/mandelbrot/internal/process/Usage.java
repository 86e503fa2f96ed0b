package mandelbrot.internal.process;

import org.jspecify.annotations.Nullable;

/**
 * What one run cost.
 *
 * @param resources null where the operating system does not tell us
 */
public record Usage(double wallSeconds, @Nullable Resources resources) {
  /**
   * The processor time of the program and its children, and the peak memory of the largest. Linux
   * keeps no account of a child whose parent ignores SIGCHLD.
   */
  public record Resources(double userSeconds, double systemSeconds, long peakRssBytes) {
    /** User and system time together. */
    public double cpuSeconds() {
      return userSeconds + systemSeconds;
    }

    Resources plus(double user, double system, long peak) {
      return new Resources(
          userSeconds + user, systemSeconds + system, Math.max(peakRssBytes, peak));
    }
  }
}
