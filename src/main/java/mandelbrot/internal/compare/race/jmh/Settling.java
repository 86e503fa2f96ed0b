package mandelbrot.internal.compare.race.jmh;

import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;
import mandelbrot.internal.compare.programs.EntryFailure;

/**
 * Warms a benchmark up until it stops getting faster. JMH's own warm-up has a fixed length, which
 * is too short for some programs.
 */
final class Settling {
  /** One call of the benchmark. */
  interface Call {
    /** Returns the nanoseconds of the part that is timed. */
    long run() throws IOException, InterruptedException;
  }

  /** Calls are judged by the fastest in a window this long, which other load hardly changes. */
  private static final long WINDOW_NANOS = 250_000_000;

  /** It is warm once it has not become faster by this share for as long as so many windows last. */
  private static final int CALM_WINDOWS = 3;

  private static final double GAIN = 0.02;

  /** A program that takes longer gets no warm time. */
  private static final int MOST_WINDOWS = 120;

  private Settling() {}

  static void warmUp(Call call, LongSupplier clock) throws IOException, InterruptedException {
    long start = clock.getAsLong();
    long best = Long.MAX_VALUE;
    long calmSince = start;
    for (int window = 0; window < MOST_WINDOWS; window++) {
      long fastest = Long.MAX_VALUE;
      long end = clock.getAsLong() + WINDOW_NANOS;
      do {
        fastest = Math.min(fastest, call.run());
      } while (clock.getAsLong() < end);
      if (fastest < (1 - GAIN) * best) {
        best = fastest;
        calmSince = clock.getAsLong();
      } else if (clock.getAsLong() - calmSince >= CALM_WINDOWS * WINDOW_NANOS) {
        return;
      }
    }
    long seconds = (clock.getAsLong() - start) / 1_000_000_000;
    throw new EntryFailure(
        "never warm",
        List.of(
            "Its calls were still getting faster after " + seconds + " s.",
            "Time it without --jmh."));
  }
}
