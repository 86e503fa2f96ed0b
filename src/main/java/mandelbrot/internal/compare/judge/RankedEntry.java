package mandelbrot.internal.compare.judge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.TimedEntry;
import org.jspecify.annotations.Nullable;

/**
 * A timed entry's place among its rivals, which have the same size and number of cores.
 *
 * @param reference the rival that ratios are against; null if that is the first
 * @param ratio null for the entry that ratios are against
 * @param clear whether its difference from that entry is significant, after correcting for the
 *     number of comparisons in the table
 */
public record RankedEntry(
    int rank,
    TimedEntry timed,
    @Nullable TimedEntry reference,
    @Nullable Ratio ratio,
    boolean clear) {
  /**
   * The family-wise error rate: how often a table of equal programs may show a clear difference.
   * Tests of trimmed means reject a little too often, and 8% keeps the real rate below 10%.
   */
  private static final double FAMILY_WISE_ERROR_RATE = 0.08;

  /**
   * A ratio whose whole interval lies beyond this factor is clear in any table. With few runs,
   * Holm's method alone would doubt even a factor of ten.
   */
  private static final double BEYOND_DOUBT = 1.25;

  /** Best first. */
  public static List<RankedEntry> rank(
      List<TimedEntry> rivals, @Nullable TimedEntry reference, Metric metric) {
    List<TimedEntry> sorted =
        rivals.stream()
            .sorted(Comparator.comparingDouble(timed -> metric.of(timed).median()))
            .toList();
    TimedEntry base = reference == null ? sorted.get(0) : reference;
    // The best entry was picked from these same runs, so every pair counts as a comparison.
    List<Double> pValues = new ArrayList<>();
    for (int i = 0; i < sorted.size(); i++) {
      for (TimedEntry better : sorted.subList(0, i)) {
        if (reference == null || better.equals(base) || sorted.get(i).equals(base)) {
          pValues.add(sorted.get(i).over(better, metric).chance());
        }
      }
    }
    double limit = holmsLimit(pValues);
    List<RankedEntry> ranking = new ArrayList<>();
    for (TimedEntry timed : sorted) {
      Ratio ratio = timed.equals(base) ? null : timed.over(base, metric);
      ranking.add(
          new RankedEntry(
              ranking.size() + 1,
              timed,
              reference,
              ratio,
              ratio != null
                  && (ratio.isBeyond(BEYOND_DOUBT)
                      || (ratio.isClear() && ratio.chance() <= limit))));
    }
    return ranking;
  }

  /**
   * The largest significant p-value by Holm's method: from the least up, each must be at most the
   * error rate divided by the number of p-values that remain.
   */
  private static double holmsLimit(List<Double> pValues) {
    int left = pValues.size();
    for (double chance : pValues.stream().sorted().toList()) {
      if (left == 1 || chance > FAMILY_WISE_ERROR_RATE / left) {
        break;
      }
      left--;
    }
    return FAMILY_WISE_ERROR_RATE / left;
  }

  public Entry entry() {
    return timed.entry();
  }
}
