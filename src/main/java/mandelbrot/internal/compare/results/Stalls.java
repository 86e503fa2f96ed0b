package mandelbrot.internal.compare.results;

import java.util.Arrays;
import java.util.Optional;
import mandelbrot.internal.compare.results.Row.Timed;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * Runs that took several times as long as an entry's quick ones. Its figure may leave them out, so
 * they are told apart.
 *
 * @param mean of all its runs
 */
public record Stalls(int count, int runs, Figure longest, Figure mean) {
  /** Other load seldom slows a run by more than this. */
  private static final int FACTOR = 3;

  /** A very short run triples whenever the system has something else to do. */
  private static final double LEAST_SECONDS = 0.05;

  /** None for memory. */
  public static Optional<Stalls> of(Timed timed, Metric metric) {
    DescriptiveStatistics all = metric.statistics(timed);
    double quick = all.getPercentile(25);
    double limit = Math.max(FACTOR * quick, quick + LEAST_SECONDS);
    int count = (int) Arrays.stream(all.getValues()).filter(run -> run > limit).count();
    return metric == Metric.MEMORY || count == 0
        ? Optional.empty()
        : Optional.of(
            new Stalls(
                count,
                timed.runs().size(),
                metric.figure(all.getMax()),
                metric.figure(all.getMean())));
  }

  /** For example "2 of 10 runs stalled, up to 3.00 s (mean 760 ms)". */
  @Override
  public String toString() {
    return "%s of %s runs stalled, up to %s (mean %s)".formatted(count, runs, longest, mean);
  }
}
