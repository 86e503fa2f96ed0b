package mandelbrot.internal.compare.race;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/**
 * Measures the machine's own speed, by drawing a small picture on all cores between the rounds.
 *
 * <p>Saved races are compared by these times, so <b>the work must never change</b>. That is why it
 * shares no code with a variant. A sample lasts a fixed time and counts the rows that get done, so
 * it costs no more on a slow or busy machine.
 */
final class Control {
  private static final int SIZE = 64;
  private static final int STEPS = 50;

  /** Several of the scheduler's time slices, so that other processes get their share of it. */
  private static final long SAMPLE_NANOS = 35_000_000;

  /** The first samples would time the JIT. */
  private static final int DISCARDED = 2;

  /** Every race gets so many samples, and more only while they add less than this share. */
  private static final int LEAST_SAMPLES = 10;

  private static final double MOST_SHARE = 0.08;

  private final List<Double> samples = new ArrayList<>();
  private final long start = System.nanoTime();

  /** Keeps the JIT from dropping the work. */
  private final LongAdder blackPixels = new LongAdder();

  /**
   * Takes the samples that are due after so many rounds, and that share of the race. They start at
   * once, since the race may be cut short.
   */
  void sampleAfter(int rounds, double share) {
    int due =
        DISCARDED + Math.min(LEAST_SAMPLES, Math.max(rounds + 1, (int) (LEAST_SAMPLES * share)));
    if (samples.size() >= due
        && (samples.size() + 1) * SAMPLE_NANOS < MOST_SHARE * (System.nanoTime() - start)) {
      due = samples.size() + 1;
    }
    while (samples.size() < due) {
      samples.add(sample());
    }
  }

  /** The seconds that all cores together took for one picture, in each sample. */
  List<Double> times() {
    return samples.stream().skip(DISCARDED).toList();
  }

  private double sample() {
    long begin = System.nanoTime();
    // The common pool has a thread for each core but one, and this thread joins in.
    long rows =
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
            .parallel()
            .mapToLong(core -> drawUntil(begin + SAMPLE_NANOS))
            .sum();
    return (System.nanoTime() - begin) / 1e9 * SIZE / Math.max(1, rows);
  }

  private long drawUntil(long deadline) {
    long rows = 0;
    long black = 0;
    while (System.nanoTime() - deadline < 0) {
      black += blackInRow((int) (rows++ % SIZE));
    }
    blackPixels.add(black);
    return rows;
  }

  /** No pixel stops early, so every row is the same work. */
  private static int blackInRow(int y) {
    double ci = 2.0 * y / SIZE - 1;
    int black = 0;
    for (int x = 0; x < SIZE; x++) {
      double cr = 2.0 * x / SIZE - 1.5;
      double zr = 0;
      double zi = 0;
      for (int step = 0; step < STEPS; step++) {
        double next = zr * zr - zi * zi + cr;
        zi = 2 * zr * zi + ci;
        zr = next;
      }
      black += zr * zr + zi * zi <= 4 ? 1 : 0;
    }
    return black;
  }
}
