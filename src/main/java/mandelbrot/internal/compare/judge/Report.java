package mandelbrot.internal.compare.judge;

import java.util.List;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Results;
import org.jspecify.annotations.Nullable;

/**
 * Results with their ranks and verdicts, worked out once so that all formats agree.
 *
 * @param rankings one for each size and number of cores, from the smallest
 * @param reference the argument of {@code --reference}, if any
 * @param changes null without a baseline
 */
public record Report(
    Results results,
    Metric metric,
    List<List<RankedEntry>> rankings,
    @Nullable String reference,
    @Nullable Changes changes) {
  /** Why {@code --fail-if-slower} fails; empty if it passes or was not asked for. */
  public List<String> gateFailures() {
    return changes == null ? List.of() : changes.gateFailures();
  }

  /** All the rankings, one after another. */
  public List<RankedEntry> ranked() {
    return rankings.stream().flatMap(List::stream).toList();
  }

  /** The figure by which that entry is ranked. */
  public double median(RankedEntry ranked) {
    return metric.of(ranked.timed()).median();
  }

  /** The entry's median, rounded and with its unit. */
  public String medianText(RankedEntry ranked) {
    return metric.figure(median(ranked)).toString();
  }
}
