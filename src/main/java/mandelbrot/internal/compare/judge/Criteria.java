package mandelbrot.internal.compare.judge;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.results.TimedEntry;
import org.jspecify.annotations.Nullable;

/**
 * What results are set against.
 *
 * @param reference names the entry that ratios are against, at each size; null for the fastest
 * @param baseline earlier results of the same mode
 * @param percent how much slower than in the baseline an entry may be; null if there is no gate
 * @param saved the changes that were saved with the results, which stand in for a baseline
 */
public record Criteria(
    @Nullable String reference,
    @Nullable Results baseline,
    @Nullable Double percent,
    @Nullable Changes saved) {
  /** For results that are judged afresh. */
  public Criteria(
      @Nullable String reference, @Nullable Results baseline, @Nullable Double percent) {
    this(reference, baseline, percent, null);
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
    for (List<Entry> rivals : bySize(entries, Entry::size)) {
      List<Entry> named = references(rivals, sweep);
      if (named.size() != 1) {
        throw new IllegalArgumentException(
            "--reference '"
                + reference
                + (named.isEmpty() ? "' is not an entry" : "' fits several entries")
                + "; name one of "
                + (named.isEmpty() ? rivals : named)
                    .stream()
                        .map(entry -> "'" + sweep.name(entry.key().without(Dimension.SIZE)) + "'")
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
    List<Entry> entries = results.entries();
    List<Entry> references =
        bySize(entries, Entry::size).stream()
            .flatMap(all -> references(all, results.sweep()).stream())
            .toList();
    List<List<RankedEntry>> rankings = new ArrayList<>();
    for (List<TimedEntry> rivals : bySize(results.timed(), timed -> timed.entry().size())) {
      TimedEntry unit =
          rivals.stream().filter(t -> references.contains(t.entry())).findAny().orElse(null);
      rankings.add(RankedEntry.rank(rivals, unit));
    }
    List<RankedEntry> all = rankings.stream().flatMap(List::stream).toList();
    Changes changes =
        baseline == null ? saved : Changes.between(baseline, results, all, reference, percent);
    return new Report(results, rankings, reference, changes);
  }

  /** Among entries of one size, that with the reference's name, or else those of its program. */
  private List<Entry> references(List<Entry> rivals, Sweep sweep) {
    List<Entry> named =
        rivals.stream()
            .filter(
                e ->
                    e.name().equals(reference)
                        || sweep.name(e.key().without(Dimension.SIZE)).equals(reference))
            .toList();
    return named.isEmpty()
        ? rivals.stream().filter(entry -> entry.program().equals(reference)).toList()
        : named;
  }

  /** Times at different sizes do not compare. */
  private static <T> Collection<List<T>> bySize(List<T> items, Function<T, Integer> size) {
    return items.stream().collect(groupingBy(size, TreeMap::new, toList())).values();
  }
}
