package mandelbrot.internal.compare.results;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import mandelbrot.internal.compare.results.Result.Timed;
import org.jspecify.annotations.Nullable;

/**
 * The timed entries of one size and number of cores, best first.
 *
 * @param limit the highest p-value that counts
 */
public record Ranking(List<Timed> rows, @Nullable Timed reference, Metric metric, double limit) {
  /** How often a table of equal programs may show a clear difference. RankingTest measures it. */
  private static final double FAMILY_WISE_ERROR_RATE = 0.1;

  /** Ratios are against the reference, or without one against the best. */
  public static Ranking of(List<Timed> rivals, @Nullable Timed reference, Metric metric) {
    List<Timed> rows = rivals.stream().sorted(Comparator.comparingDouble(metric::value)).toList();
    return new Ranking(rows, reference, metric, holmsLimit(rows, reference, metric));
  }

  public Entry.Place place() {
    return rows.get(0).entry().place();
  }

  /** The entry that the table's ratios are against. */
  public Timed base() {
    return requireNonNullElse(reference, rows.get(0));
  }

  /** Two of its entries, which so get the same verdict in every table and sentence. */
  public Ratio ratio(Timed one, Timed other) {
    return Ratio.of(one.over(other, metric), limit);
  }

  /**
   * Among many equal entries, some would differ from the base by chance. Holm's method finds the
   * largest p-value that still counts: from the least up, each must be at most the error rate
   * divided by the number of comparisons that are still in doubt.
   */
  private static double holmsLimit(List<Timed> rows, @Nullable Timed reference, Metric metric) {
    Timed base = requireNonNullElse(reference, rows.get(0));
    double[] chances =
        rows.stream()
            .filter(row -> !row.equals(base))
            .mapToDouble(row -> row.over(base, metric).chance())
            .sorted()
            .toArray();
    for (int left = chances.length; left > 1; left--) {
      // The best was picked from these same runs, so then every pair counts as a comparison.
      double comparisons = reference == null ? left * (left + 1.0) / 2 : left;
      if (chances[chances.length - left] > FAMILY_WISE_ERROR_RATE / comparisons) {
        return FAMILY_WISE_ERROR_RATE / comparisons;
      }
    }
    return FAMILY_WISE_ERROR_RATE;
  }
}
