package mandelbrot.internal.compare.verdicts;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import org.jspecify.annotations.Nullable;

/** Sets each entry of a report against its baseline, whatever that comes from. */
final class Comparison {
  private final Report now;
  private final Baseline baseline;
  private final List<Change> changes = new ArrayList<>();
  private final List<String> added = new ArrayList<>();
  private final List<Changes.NotJudged> notJudged = new ArrayList<>();
  private final List<Conditions> formerConditions = new ArrayList<>();

  Comparison(Report now, Baseline baseline) {
    this.now = now;
    this.baseline = baseline;
    List<Timed> rows =
        now.rankings().stream()
            .flatMap(ranking -> ranking.rows().stream())
            .filter(row -> baseline.covers(row, now))
            .toList();
    int questions = rows.size() + Progress.stepsAlongRange(now.results());
    rows.forEach(row -> compare(row, questions));
  }

  private void compare(Timed timed, int questions) {
    Side former = baseline.find(timed, now).orElse(null);
    if (former == null) {
      String name = timed.entry().name();
      baseline
          .failure(timed, now)
          .ifPresentOrElse(
              why -> notJudged.add(new Changes.NotJudged(name, why.status(), why.diagnosis())),
              () -> added.add(name));
      return;
    }
    Timing timing = Timing.in(now.results(), timed);
    // A reference cancels the machine's speed only within one race.
    Timed reference =
        now.referenceOf(timed.entry())
            .flatMap(
                entry ->
                    timing.race().timed().stream().filter(t -> t.entry().equals(entry)).findAny())
            .orElse(null);
    changes.add(
        new Side(0, timing, reference)
            .since(former, baseline.isRelative(now), now.metric(), questions));
    formerConditions.add(former.timing().race().conditions());
  }

  /** With a gate of so many percent, or for null with none. */
  Changes changes(@Nullable Double percent) {
    List<Changes.NotRun> notRun =
        baseline.notRun(now).stream()
            .map(old -> new Changes.NotRun(old.entry().name(), old.entry(), old.median()))
            .toList();
    Gate gate = percent == null ? null : Gate.of(percent, changes, obstacles(), now);
    return new Changes(source(), changes, added, notRun, notJudged, gate, /* past= */ false);
  }

  private List<String> obstacles() {
    List<String> obstacles = new ArrayList<>();
    for (Failed failed : now.results().failures()) {
      // Within a race, the old side of an entry that has failed may never be timed.
      boolean expected =
          baseline.kind() != Baseline.Kind.FILE || baseline.find(failed, now).isPresent();
      if (baseline.covers(failed, now) && expected) {
        String why =
            failed.isWrong() ? "its picture is wrong" : "it has no times (" + failed.status() + ")";
        obstacles.add(failed.entry().name() + " cannot be judged, as " + why);
      }
    }
    for (Changes.NotJudged one : notJudged) {
      obstacles.add(
          "%s cannot be judged, as its baseline, %s, has no times (%s)"
              .formatted(one.command(), baseline.name(now), one.status()));
    }
    obstacles.addAll(baseline.obstacles(now));
    return obstacles;
  }

  /** A race that was run differently speaks for the baseline, if any such was used. */
  private Changes.Source source() {
    Conditions current = now.results().conditions();
    Conditions shown =
        formerConditions.stream()
            .filter(
                former ->
                    former.output() != current.output()
                        || !former.machine().differencesFrom(current.machine()).isEmpty())
            .findFirst()
            .orElse(formerConditions.isEmpty() ? current : formerConditions.get(0));
    return new Changes.Source(
        baseline.kind(),
        baseline.name(now),
        shown.machine(),
        shown.mode() == Mode.JMH ? null : shown.output());
  }
}
