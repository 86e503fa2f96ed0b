package mandelbrot.internal.compare.results;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mandelbrot.internal.compare.results.Changes.Change;
import mandelbrot.internal.compare.results.Changes.Verdict;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * Earlier races to set new results against, and the gate, {@code --fail-if-slower}.
 *
 * @param races at least one, from the oldest
 * @param percent how much slower an entry may be; null if there is no gate
 */
public record Baseline(String file, List<Results> races, @Nullable Double percent) {
  /** The times that an entry is set against, and the index of their race. */
  private record Match(int race, Timed timed) {}

  public Results latest() {
    return races.get(races.size() - 1);
  }

  /** Refuses, before anything is raced, a reference that could not serve any of its rivals. */
  public void requireTimesFor(Set<String> references, List<Entry> entries, Metric metric) {
    for (Entry reference : entries) {
      if (references.contains(reference.name())
          && find(reference, entries, metric).isEmpty()
          && entries.stream()
              .filter(rival -> rival.place().equals(reference.place()))
              .anyMatch(rival -> find(rival, entries, metric).isPresent())) {
        throw new UsageException("--reference: the baseline has no times for " + reference.name());
      }
    }
  }

  /**
   * An entry's baseline is the newest race that timed it. But times that a gate rejected replace no
   * older ones, so a retry does not let a regression through; and neither do times under other
   * settings replace those under its own.
   */
  private Optional<Match> find(Entry entry, List<Entry> current, Metric metric) {
    Match chosen = null;
    for (int race = 0; race < races.size(); race++) {
      Timed timed = Matches.timed(entry, current, races.get(race)).orElse(null);
      if (timed != null
          && metric.isKnownFor(timed)
          && (chosen == null || replaces(new Match(race, timed), chosen.timed(), entry))) {
        chosen = new Match(race, timed);
      }
    }
    return Optional.ofNullable(chosen);
  }

  private boolean replaces(Match newer, Timed older, Entry entry) {
    // Merged results repeat times whose own race has their machine and their reference.
    boolean repeated = newer.timed.runs().equals(older.runs()) && races.get(newer.race).isMerged();
    return !newer.timed.rejected()
        && !repeated
        && (Matches.areAlike(newer.timed.entry(), entry)
            || !Matches.areAlike(older.entry(), entry));
  }

  Changes changesIn(Report now) {
    List<Entry> entries = now.results().entries();
    List<Change> changes = new ArrayList<>();
    List<String> added = new ArrayList<>();
    // The race that speaks for the baseline: one that was run differently, if any was used.
    Results shown = latest();
    for (Ranking ranking : now.rankings()) {
      for (Timed timed : ranking.rows()) {
        Match match = find(timed.entry(), entries, now.metric()).orElse(null);
        if (match == null) {
          added.add(timed.entry().name());
          continue;
        }
        changes.add(change(timed, ranking.reference(), match, now, entries));
        Results race = races.get(match.race);
        if (changes.size() == 1
            || race.output() != now.results().output()
            || !race.machine().differencesFrom(now.results().machine()).isEmpty()) {
          shown = race;
        }
      }
    }
    Set<Timed> notRun = new LinkedHashSet<>(latest().timed());
    entries.forEach(entry -> Matches.timed(entry, entries, latest()).ifPresent(notRun::remove));
    return new Changes(
        file,
        shown.machine(),
        shown.mode() == Results.Mode.JMH ? null : shown.output(),
        percent,
        percent == null ? List.of() : gateFailures(changes, now),
        changes,
        added,
        notRun.stream().map(timed -> timed.entry().name()).toList(),
        notRun.stream().map(t -> new Changes.NotRun(t.entry(), t.median())).toList());
  }

  private Change change(
      Timed timed, @Nullable Timed reference, Match match, Report now, List<Entry> entries) {
    Metric metric = now.metric();
    Timed former = match.timed;
    Results race = races.get(match.race);
    Estimate before = Estimate.of(metric.runs(former));
    Estimate after = Estimate.of(metric.runs(timed));
    Verdict unjudged = null;
    if (timed.equals(reference)) {
      unjudged = Verdict.REFERENCE;
    } else if (!now.references().isEmpty()) {
      // Dividing by the reference cancels the machine's speed, but only within one race.
      Timed formerReference =
          reference == null || reference.race() != timed.race()
              ? null
              : Matches.timed(reference.entry(), entries, race).orElse(null);
      if (reference == null || formerReference == null || formerReference.race() != former.race()) {
        unjudged = Verdict.NO_REFERENCE;
      } else {
        before = Estimate.paired(metric.runs(former), metric.runs(formerReference));
        after = Estimate.paired(metric.runs(timed), metric.runs(reference));
      }
    }
    Ratio ratio = Ratio.of(after.over(before));
    Ratio.Interval interval = unjudged == null ? ratio.interval() : null;
    Verdict verdict = unjudged == null ? Verdict.of(ratio) : unjudged;
    String date =
        race.origins().stream()
            .filter(origin -> origin.race() == former.race())
            .map(Results.Origin::date)
            .findFirst()
            .orElse(null);
    return new Change(
        timed.entry().name(),
        Matches.otherSettings(former.entry().key(), timed.entry().key()),
        unjudged == null ? ratio.value() : null,
        interval == null ? null : interval.low(),
        interval == null ? null : interval.high(),
        former.median(),
        metric.statistics(former).getPercentile(50),
        verdict,
        verdict == Verdict.SLOWER && Changes.exceeds(ratio.value(), percent),
        new Changes.Basis(match.race + 1, date, before.value(), after.value(), ratio.fewRuns()));
  }

  /** A gate fails for a regression, and wherever it cannot judge. */
  private List<String> gateFailures(List<Change> changes, Report now) {
    List<String> failures = new ArrayList<>();
    List<Entry> entries = now.results().entries();
    for (Failed failed : now.results().failures()) {
      if (find(failed.entry(), entries, now.metric()).isPresent()) {
        failures.add(failed.entry().name() + " has times in the baseline, and none now");
      }
    }
    for (Change change : changes) {
      if (change.regression()) {
        failures.add(
            "%s is more than %s%% %s than its baseline"
                .formatted(change.command(), percent, now.metric().word("slower")));
      }
    }
    Set<Verdict> verdicts = changes.stream().map(Change::verdict).collect(toSet());
    if (failures.isEmpty() && Set.of(Verdict.REFERENCE).containsAll(verdicts)) {
      failures.add(
          (changes.isEmpty() ? "no entry" : "only the reference")
              + " is in the baseline, so --fail-if-slower had nothing to check");
    }
    if (verdicts.contains(Verdict.ONE_RUN)) {
      failures.add(
          "--fail-if-slower needs 2 runs or more on each side, to tell a change from noise");
    }
    if (verdicts.contains(Verdict.NO_REFERENCE)) {
      failures.add(
          "--fail-if-slower cannot judge without times for the reference, "
              + now.reference()
              + ", from the same race as each entry");
    }
    return failures;
  }
}
