package mandelbrot.internal.compare.judge;

import java.util.List;
import mandelbrot.internal.compare.results.Results;
import org.jspecify.annotations.Nullable;

/** Results with their ranks and verdicts, worked out once so that all formats agree. */
public final class Report {
  private final Results results;
  private final List<List<RankedEntry>> rankings;
  private final @Nullable String reference;
  private final @Nullable Changes changes;

  Report(
      Results results,
      List<List<RankedEntry>> rankings,
      @Nullable String reference,
      @Nullable Changes changes) {
    this.results = results;
    this.rankings = rankings;
    this.reference = reference;
    this.changes = changes;
  }

  /** Why {@code --fail-if-slower} fails; empty if it passes or was not asked for. */
  public List<String> gateFailures() {
    return changes == null ? List.of() : changes.gateFailures();
  }

  public Results results() {
    return results;
  }

  /** One for each size, from the smallest. */
  public List<List<RankedEntry>> rankings() {
    return rankings;
  }

  /** All the rankings, one after another. */
  public List<RankedEntry> ranked() {
    return rankings.stream().flatMap(List::stream).toList();
  }

  /** Whether a reference was asked for that got no time at some size. */
  public boolean lacksItsReference() {
    return reference != null && ranked().stream().anyMatch(s -> s.reference() == null);
  }

  /** Null without a baseline. */
  public @Nullable Changes changes() {
    return changes;
  }
}
