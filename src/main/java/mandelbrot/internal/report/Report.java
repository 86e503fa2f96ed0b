package mandelbrot.internal.report;

import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.timing.Entry;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.timing.Timed;
import org.jspecify.annotations.Nullable;

/** Results with their ranks and verdicts, worked out once so that all formats agree. */
public final class Report {
  private final Results results;
  private final List<List<Standing>> rankings;
  private final @Nullable String reference;
  private final @Nullable Changes changes;

  Report(
      Results results,
      List<List<Standing>> rankings,
      @Nullable String reference,
      @Nullable Changes changes) {
    this.results = results;
    this.rankings = rankings;
    this.reference = reference;
    this.changes = changes;
  }

  /** The entries of these results, timed or failed. */
  public static List<Entry> entriesOf(Results results) {
    return Stream.concat(
            results.timed().stream().map(Timed::entry),
            results.failures().stream().map(Failure::entry))
        .toList();
  }

  /** Why {@code --fail-if-slower} fails; empty if it passes or was not asked for. */
  public List<String> gateFailures() {
    return changes == null ? List.of() : changes.gateFailures();
  }

  Results results() {
    return results;
  }

  /** One for each size, from the smallest. */
  List<List<Standing>> rankings() {
    return rankings;
  }

  /** All the rankings, one after another. */
  List<Standing> standings() {
    return rankings.stream().flatMap(List::stream).toList();
  }

  /** Whether a reference was asked for that got no time at some size. */
  boolean lacksItsReference() {
    return reference != null && standings().stream().anyMatch(s -> s.reference() == null);
  }

  /** Null without a baseline. */
  @Nullable Changes changes() {
    return changes;
  }
}
