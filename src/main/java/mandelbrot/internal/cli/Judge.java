package mandelbrot.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import mandelbrot.internal.cli.options.ReportOptions;
import mandelbrot.internal.compare.files.ResultsFile;
import mandelbrot.internal.compare.files.Store;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Baseline;
import mandelbrot.internal.compare.verdicts.Changes;
import mandelbrot.internal.compare.verdicts.RaceBaseline;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.compare.verdicts.SavedBaseline;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * Judges results as the options ask. Making one checks those against the entries and the baseline,
 * so that no timing is wasted.
 */
final class Judge {
  private final ReportOptions options;
  private final Store store;
  private final Metric metric;
  private final Set<String> references;
  private final @Nullable Double limit;
  private final @Nullable SavedBaseline saved;

  /** The baseline that the race itself holds, if no file is one. */
  private final Optional<Baseline> withinRace;

  /**
   * For results of that mode and with those entries.
   *
   * @param usual the metric, unless the options name another
   * @param hasRevision whether the race is one against a revision
   */
  Judge(
      ReportOptions options,
      Store store,
      Mode mode,
      Metric usual,
      List<Entry> entries,
      boolean hasRevision) {
    this.options = options;
    this.store = store;
    metric = requireNonNullElse(options.metric, usual);
    limit = options.limit();
    references =
        options.reference == null ? Set.of() : Report.references(options.reference, entries);
    boolean absent =
        options.baseline == null || (limit == null && store.baselineToStart().isPresent());
    saved = absent ? null : read(requireNonNull(options.baseline), mode);
    if (hasRevision) {
      withinRace = Optional.of(RaceBaseline.REVISION);
    } else if (limit != null && saved == null) {
      requireRivals(entries);
      withinRace = Optional.of(RaceBaseline.REFERENCE);
    } else {
      withinRace = Optional.empty();
    }
    if (limit != null && saved != null) {
      saved.requireTimesFor(references, entries);
    }
  }

  private void requireRivals(List<Entry> entries) {
    if (references.isEmpty()) {
      throw new UsageException(
          "--fail-if-slower needs a --baseline, a --reference, or a race --against a revision");
    }
    if (references.size() == entries.size()) {
      throw new UsageException("--fail-if-slower needs an entry beside the --reference");
    }
  }

  private SavedBaseline read(String name, Mode mode) {
    ResultsFile file = store.baseline().orElseThrow();
    List<Race> races =
        file.history().races().stream().filter(race -> race.conditions().mode() == mode).toList();
    if (races.isEmpty()) {
      String how = mode == Mode.JMH ? "without" : "with";
      throw new UsageException(name + " was measured " + how + " --jmh; measure the same way");
    }
    requireMetric(name, races.get(races.size() - 1).timed());
    return new SavedBaseline(name, file.history(), file.latest().results());
  }

  void requireMetric(String file, List<Timed> rows) {
    if (!rows.stream().allMatch(metric::isKnownFor)) {
      throw new UsageException(
          "%s does not hold the %s of each run. Race again with this release, on Linux and without --jmh"
              .formatted(file, metric.noun()));
    }
  }

  Metric metric() {
    return metric;
  }

  boolean isGate() {
    return limit != null;
  }

  /** Whether old and new take turns in one race. */
  boolean isWithinRace() {
    return withinRace.isPresent();
  }

  Optional<SavedBaseline> savedBaseline() {
    return Optional.ofNullable(saved);
  }

  Report judge(Race race) {
    return judge(new Report(Results.of(race), "", metric, Set.of()));
  }

  /** A saved report keeps its reference and its verdicts, as far as nothing new is asked. */
  Report judge(Report plain) {
    Set<String> against =
        options.reference == null && saved == null ? plain.references() : references;
    boolean sameQuestion = metric == plain.metric() && against.equals(plain.references());
    String title =
        requireNonNullElse(options.title, plain.title().isEmpty() ? store.title() : plain.title());
    Changes past = sameQuestion ? plain.changes() : null;
    Report report =
        new Report(plain.results(), title, metric, against).with(past).over(plain.history());
    if (saved != null) {
      return report.against(saved, limit);
    }
    return withinRace
        .filter(any -> past == null || limit != null)
        .map(baseline -> report.against(baseline, limit))
        .orElse(report);
  }
}
