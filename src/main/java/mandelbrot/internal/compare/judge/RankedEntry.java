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
 * @param clear whether its difference from that entry holds for the table as a whole
 */
public record RankedEntry(
    int rank,
    TimedEntry timed,
    @Nullable TimedEntry reference,
    @Nullable Ratio ratio,
    boolean clear) {
  /**
   * The chance that we allow equal programs of showing any clear difference in a table. The tests
   * of trimmed means are a little generous, and with this it stays below 10%.
   */
  private static final double CHANCE_FOR_A_TABLE = 0.08;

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
    TimedEntry unit = reference == null ? sorted.get(0) : reference;
    // The first was picked from these very runs, so every pair had its chance to be the one shown.
    List<Double> chances = new ArrayList<>();
    for (int i = 0; i < sorted.size(); i++) {
      for (TimedEntry better : sorted.subList(0, i)) {
        if (reference == null || better.equals(unit) || sorted.get(i).equals(unit)) {
          chances.add(sorted.get(i).over(better, metric).chance());
        }
      }
    }
    double limit = holmsLimit(chances);
    List<RankedEntry> ranking = new ArrayList<>();
    for (TimedEntry timed : sorted) {
      Ratio ratio = timed.equals(unit) ? null : timed.over(unit, metric);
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
   * Holm's method: from the least p-value up, each must be within an equal share for those not yet
   * accepted.
   */
  private static double holmsLimit(List<Double> chances) {
    int left = chances.size();
    for (double chance : chances.stream().sorted().toList()) {
      if (left == 1 || chance > CHANCE_FOR_A_TABLE / left) {
        break;
      }
      left--;
    }
    return CHANCE_FOR_A_TABLE / left;
  }

  public Entry entry() {
    return timed.entry();
  }
}
