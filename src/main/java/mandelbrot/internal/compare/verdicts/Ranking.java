package mandelbrot.internal.compare.verdicts;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.List;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Timed;
import org.jspecify.annotations.Nullable;

/** The timed entries of one size and number of cores, best first. */
public final class Ranking {
  /** How often a table of equal programs may show a clear difference. RankingTest measures it. */
  private static final double FAMILY_WISE_ERROR_RATE = 0.1;

  private final Results results;
  private final List<Timed> rows;
  private final @Nullable Timed reference;
  private final Metric metric;

  /** The highest p-value that counts. */
  private final double limit;

  /** How many comparisons all the rankings of these results make. */
  private final int questions;

  /**
   * Of some of those results. Ratios are against the reference, or without one against the best.
   */
  Ranking(Results results, List<Timed> rivals, @Nullable Timed reference, Metric metric) {
    this.results = results;
    this.reference = reference;
    this.metric = metric;
    rows = rivals.stream().sorted(Comparator.comparingDouble(metric::value)).toList();
    limit = holmsLimit();
    questions =
        results.timed().stream()
            .collect(groupingBy(row -> row.entry().place(), counting()))
            .values()
            .stream()
            .mapToInt(count -> (int) comparisons(count.intValue() - 1))
            .sum();
  }

  public List<Timed> rows() {
    return rows;
  }

  public @Nullable Timed reference() {
    return reference;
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
    return Timing.in(results, one).over(Timing.in(results, other), metric, questions, limit);
  }

  /**
   * Among many equal entries, some would differ from the base by chance. Holm's method finds the
   * largest p-value that still counts: from the least up, each must be at most the error rate
   * divided by the number of comparisons that are still in doubt.
   */
  private double holmsLimit() {
    Timing base = Timing.in(results, base());
    double[] chances =
        rows.stream()
            .filter(row -> !row.equals(base.timed()))
            .mapToDouble(row -> Timing.in(results, row).quotient(base, metric).chance())
            .sorted()
            .toArray();
    for (int left = chances.length; left > 1; left--) {
      double comparisons = comparisons(left);
      if (chances[chances.length - left] > FAMILY_WISE_ERROR_RATE / comparisons) {
        return FAMILY_WISE_ERROR_RATE / comparisons;
      }
    }
    return FAMILY_WISE_ERROR_RATE;
  }

  /** The best is picked from these same runs, so without a reference every pair counts. */
  private double comparisons(int rivalsOfBase) {
    return reference == null ? rivalsOfBase * (rivalsOfBase + 1.0) / 2 : rivalsOfBase;
  }
}
