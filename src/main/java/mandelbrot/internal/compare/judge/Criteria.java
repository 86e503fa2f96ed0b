package mandelbrot.internal.compare.judge;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.results.TimedEntry;
import org.jspecify.annotations.Nullable;

/**
 * How results are judged: by which metric, and against which reference and baseline.
 *
 * @param reference names the entry that ratios are against, in each ranking; null for the best
 * @param baseline earlier results of the same mode
 * @param percent how much slower than in the baseline an entry may be; null if there is no gate
 * @param saved the changes that were saved with the results, which stand in for a baseline
 */
public record Criteria(
    @Nullable String reference,
    @Nullable Results baseline,
    @Nullable Double percent,
    Metric metric,
    @Nullable Changes saved) {
  /** For judging wall times afresh. */
  public Criteria(
      @Nullable String reference, @Nullable Results baseline, @Nullable Double percent) {
    this(reference, baseline, percent, Metric.WALL, null);
  }

  /**
   * Refuses a reference that could not serve for these entries.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public void check(List<Entry> entries) {
    if (reference == null) {
      return;
    }
    Sweep sweep = Sweep.of(entries.stream().map(Entry::key).toList());
    for (List<Entry> rivals : byRanking(entries, entry -> entry)) {
      List<Entry> named = references(rivals, sweep);
      if (named.size() != 1) {
        throw new IllegalArgumentException(
            "--reference '"
                + reference
                + (named.isEmpty() ? "' is not an entry" : "' fits several entries")
                + "; name one of "
                + (named.isEmpty() ? rivals : named)
                    .stream()
                        .map(entry -> "'" + sweep.nameAmongRivals(entry) + "'")
                        .collect(joining(", ")));
      }
      if (baseline != null) {
        Matches matches = new Matches(baseline, entries);
        if (matches.timed(named.get(0)).isEmpty()
            && rivals.stream().anyMatch(entry -> matches.timed(entry).isPresent())) {
          throw new IllegalArgumentException(
              "--reference: the baseline has no times for " + named.get(0).name());
        }
      }
    }
  }

  /** Ranks the results, and finds what changed. */
  public Report apply(Results results) {
    Sweep sweep = results.sweep();
    List<Entry> references =
        byRanking(results.entries(), entry -> entry).stream()
            .flatMap(all -> references(all, sweep).stream())
            .toList();
    List<List<RankedEntry>> rankings = new ArrayList<>();
    for (List<TimedEntry> rivals : byRanking(results.timed(), TimedEntry::entry)) {
      TimedEntry referenceEntry =
          rivals.stream().filter(t -> references.contains(t.entry())).findAny().orElse(null);
      rankings.add(RankedEntry.rank(rivals, referenceEntry, metric));
    }
    List<RankedEntry> all = rankings.stream().flatMap(List::stream).toList();
    Changes changes = baseline == null ? saved : Changes.between(baseline, results, all, this);
    return new Report(results, metric, rankings, reference, changes);
  }

  /** The entry of one ranking that the reference names, or else all entries of that program. */
  private List<Entry> references(List<Entry> rivals, Sweep sweep) {
    List<Entry> named =
        rivals.stream()
            .filter(e -> e.name().equals(reference) || sweep.nameAmongRivals(e).equals(reference))
            .toList();
    return named.isEmpty()
        ? rivals.stream().filter(entry -> entry.program().equals(reference)).toList()
        : named;
  }

  /** Times at different sizes, or on different numbers of cores, are not ranked together. */
  private static <T> Collection<List<T>> byRanking(List<T> items, Function<T, Entry> entry) {
    Map<Entry, List<T>> rankings =
        new TreeMap<>(
            Comparator.comparingInt(Entry::size)
                .thenComparingLong(
                    one ->
                        Long.parseLong(
                            requireNonNullElse(
                                one.key().get(Dimension.CORES), "" + Long.MAX_VALUE))));
    items.forEach(
        item -> rankings.computeIfAbsent(entry.apply(item), first -> new ArrayList<>()).add(item));
    return rankings.values();
  }
}
