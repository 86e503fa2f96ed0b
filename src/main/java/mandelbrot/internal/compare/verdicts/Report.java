package mandelbrot.internal.compare.verdicts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.results.Merge;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * Results, and how they are to be shown and judged. Every format is made from this.
 *
 * @param title what the user calls the comparison; empty if nothing
 * @param references the names of the entries that ratios are against, in their rankings
 * @param changes null without a baseline
 * @param history the races over which to show each entry's progress; may be empty
 * @param madeBy the {@code report} command that shows saved results; empty for a new race
 */
public record Report(
    Results results,
    String title,
    Metric metric,
    Set<String> references,
    @Nullable Changes changes,
    History history,
    String madeBy) {

  /** Without a baseline or a history. */
  public Report(Results results, String title, Metric metric, Set<String> references) {
    this(results, title, metric, references, null, History.EMPTY, "");
  }

  /**
   * Several reports as one. The first title, the references and a metric that they agree on are
   * kept, but no verdict against a baseline.
   */
  public static Report merged(List<Report> parts) {
    Merge merge = new Merge(parts.stream().map(Report::results).toList());
    Set<String> references = new HashSet<>();
    for (Report part : parts) {
      part.results.rows().stream()
          .filter(part::isReference)
          .forEach(row -> references.add(merge.nameOf(row.entry())));
    }
    List<Metric> metrics = parts.stream().map(Report::metric).distinct().toList();
    return new Report(
        merge.results(),
        parts.stream().map(Report::title).filter(one -> !one.isEmpty()).findFirst().orElse(""),
        metrics.size() == 1 ? metrics.get(0) : Metric.WALL,
        references);
  }

  public Report with(@Nullable Changes found) {
    return new Report(results, title, metric, references, found, history, madeBy);
  }

  public Report with(Results others) {
    return new Report(others, title, metric, references, changes, history, madeBy);
  }

  public Report over(History races) {
    return new Report(results, title, metric, references, changes, races, madeBy);
  }

  public Report madeBy(String command) {
    return new Report(results, title, metric, references, changes, history, command);
  }

  /** One for each size and number of cores, from the smallest. */
  public List<Ranking> rankings() {
    List<Ranking> rankings = new ArrayList<>();
    for (List<Timed> rivals : byPlace(results.timed(), Timed::entry)) {
      Timed reference = rivals.stream().filter(this::isReference).findFirst().orElse(null);
      rankings.add(new Ranking(results, rivals, reference, metric));
    }
    return rankings;
  }

  /** The reference as its tables name it; null if there is none. */
  public @Nullable String reference() {
    return results.rows().stream()
        .filter(this::isReference)
        .findFirst()
        .map(row -> results.sweep().nameAmongRivals(row.entry()))
        .orElse(null);
  }

  /** The reference in that entry's ranking, if there is one. */
  Optional<Entry> referenceOf(Entry entry) {
    return results.entries().stream()
        .filter(one -> references.contains(one.name()) && one.place().equals(entry.place()))
        .findFirst();
  }

  /**
   * The same, with what has changed since that baseline, and unless null a gate of that percent.
   */
  public Report against(Baseline baseline, @Nullable Double percent) {
    return with(new Comparison(this, baseline).changes(percent));
  }

  /**
   * The names of the entries that {@code --reference} means, one in each ranking.
   *
   * @throws UsageException if it fits none of a ranking, or several
   */
  public static Set<String> references(String reference, List<Entry> entries) {
    Sweep sweep = Sweep.of(entries);
    Set<String> names = new HashSet<>();
    for (List<Entry> rivals : byPlace(entries, entry -> entry)) {
      Predicate<Entry> byName =
          e -> List.of(e.name(), sweep.nameAmongRivals(e)).contains(reference);
      Predicate<Entry> byProgram = e -> List.of(e.program(), e.key().path()).contains(reference);
      List<Entry> named =
          rivals.stream().filter(rivals.stream().anyMatch(byName) ? byName : byProgram).toList();
      if (named.size() != 1 || reference.isEmpty()) {
        String fault = named.size() > 1 ? "fits several entries" : "is not an entry";
        Stream<String> choices =
            (named.isEmpty() ? rivals : named).stream().map(sweep::nameAmongRivals);
        throw new UsageException(
            "--reference '%s' %s; name one of '%s'"
                .formatted(reference, fault, choices.collect(joining("', '"))));
      }
      names.add(named.get(0).name());
    }
    return names;
  }

  private boolean isReference(Row row) {
    return references.contains(row.entry().name());
  }

  private static <T> Collection<List<T>> byPlace(List<T> items, Function<T, Entry> entry) {
    return items.stream()
        .collect(groupingBy(item -> entry.apply(item).place(), TreeMap::new, toList()))
        .values();
  }
}
