package mandelbrot.internal.compare.verdicts;

import static mandelbrot.internal.compare.report.Samples.against;
import static mandelbrot.internal.compare.report.Samples.crashed;
import static mandelbrot.internal.compare.report.Samples.entry;
import static mandelbrot.internal.compare.report.Samples.file;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.report;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.timed;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Category;
import org.junit.jupiter.api.Test;

class BaselineTest {
  @Test
  void aGateFailsBeyondItsLimit() {
    Results before = results(steady(variant("a"), 1));
    assertThat(gate(before, null, 10, steady(variant("a"), 1.2)))
        .containsExactly("a is more than 10.0% slower than its baseline");
    assertThat(gate(before, null, 25, steady(variant("a"), 1.2))).isEmpty();
    assertThat(gate(before, null, 0, steady(variant("a"), 0.5))).isEmpty();
    assertThat(gate(before, null, 10, timed(variant("a"), 0.7, 1.5, 3)))
        .asString()
        .contains("a could be up to", "its estimate of +46.6% is beyond");
    assertThat(gate(before, null, 10, timed(variant("a"), 0.7, 1.5, 1))).isEmpty();
  }

  @Test
  void aGateThatCannotJudgeFails() {
    Results before = results(steady(variant("a"), 1), steady(variant("r"), 1));
    assertThat(gate(before, null, 5, timed(variant("a"), 1))).asString().contains("2 runs or more");
    assertThat(gate(before, null, 5, steady(variant("b"), 1))).asString().contains("no entry has");
    assertThat(gate(before, "r", 5, steady(variant("r"), 1)))
        .asString()
        .contains("only the reference");
    assertThat(gate(before, "r", 5, steady(variant("a"), 1), crashed(variant("r"))))
        .asString()
        .contains("cannot judge without times for the reference, r,");
  }

  @Test
  void aReferenceCancelsTheMachineButNotARegression() {
    Results before = results(steady(variant("a"), 1), steady(variant("r"), 2));
    Timed slowReference = steady(variant("r"), 6);
    assertThat(gate(before, "r", 5, steady(variant("a"), 3), slowReference)).isEmpty();
    assertThat(gate(before, "r", 5, steady(variant("a"), 3.6), slowReference)).hasSize(1);
    assertThat(gate(before, "r", 5, steady(variant("a"), 0.6), steady(variant("r"), 1))).hasSize(1);
  }

  @Test
  void aReferenceNamesOneEntryAtEachSize() {
    List<Entry> unnamed =
        List.of(
            variant("a", 200, 2, "17"),
            variant("a", 200, 4, "17"),
            variant("b", 200, 2, "17"),
            variant("a", 400, 2, "17"),
            variant("a", 400, 4, "17"),
            variant("b", 400, 2, "17"));
    Results results = results(unnamed.stream().map(e -> steady(e, 1)).toArray(Timed[]::new));
    List<Entry> sweep = results.entries();
    Map.of("b", 2, "a (4 threads)", 1)
        .forEach(
            (name, index) -> {
              assertThat(report(results, name).rankings())
                  .map(ranking -> ranking.reference().entry().key())
                  .containsExactly(sweep.get(index).key(), sweep.get(index + 3).key());
            });
    assertThatThrownBy(() -> report(results, "a"))
        .hasMessageEndingWith("several entries; name one of 'a (2 threads)', 'a (4 threads)'");
    assertThatThrownBy(() -> report(results, "c")).hasMessageContaining("'c' is not an entry");
    SavedBaseline withoutB = Samples.baseline(results(steady(sweep.get(0), 1)));
    assertThatThrownBy(() -> withoutB.requireTimesFor(Report.references("b", sweep), sweep))
        .hasMessageContaining("the baseline has no times for b");
  }

  @Test
  void matchesOnANewMachineButNotAtANewSize() {
    Results before = results(run(2, "17.0.15", 1));
    assertThat(medians(before, run(64, "25.0.1", 3))).containsExactly(1.0);
    assertThat(medians(before, steady(variant("a", 200, 2, "17.0.15"), 1))).isEmpty();
    assertThat(medians(before, steady(variant("b"), 1))).isEmpty();
  }

  @Test
  void threadsCountWhereEitherSideHasSeveral() {
    Results several = results(run(1, "17", 1), run(2, "17", 2));
    assertThat(medians(several, run(2, "25", 3))).containsExactly(2.0);
    assertThat(changes(results(run(2, "25", 3)), several).changes())
        .map(Change::name)
        .containsExactly("a (2 threads)");
    assertThat(medians(several, run(8, "17", 1))).isEmpty();
  }

  @Test
  void severalJdksMatchAcrossUpdates() {
    Results releases = results(run(2, "17.0.15", 1), run(2, "25.0.1", 2));
    assertThat(medians(releases, run(2, "25.0.2", 1), run(2, "17.0.16", 2)))
        .containsExactly(2.0, 1.0);
    Results updates = results(run(2, "17.0.15", 1), run(2, "17.0.16", 2));
    assertThat(medians(updates, run(2, "17.0.16", 1))).containsExactly(2.0);
  }

  @Test
  void jvmFlagsCountWhereEitherSideHasSeveral() {
    Results before = results(flagged("g1", "-XX:+UseG1GC", 1), flagged("none", "", 2));
    assertThat(medians(before, steady(variant("a"), 3))).containsExactly(2.0);
    assertThat(
            changes(results(flagged("a", "-Xint", 1)), results(steady(variant("a"), 1))).changes())
        .map(change -> change.basis().settings())
        .containsExactly("-Xint");
  }

  @Test
  void aReferenceWithFlagsFindsItsMatchBeforeAnythingHasRun() {
    Results before = results(flagged("g1", "-XX:+UseG1GC", 1), flagged("default", "", 2));
    Lineup lineup =
        new Lineup(
            List.of(new JavaProgram("a", "", Path.of("a.java"))),
            List.of(4000),
            Lineup.UNCONFINED,
            List.of(4),
            List.of(Jdk.current()),
            List.of(JvmFlags.parse("g1=-XX:+UseG1GC"), JvmFlags.NONE),
            Settings.using(Source.all()),
            Duration.ZERO);
    List<Entry> today = lineup.entries();

    assertThat(today)
        .map(entry -> Matches.timed(entry, today, before.rows()).orElseThrow().median())
        .containsExactly(1.0, 2.0);
  }

  @Test
  void aBaselineThatHadAllCoresIsSaidTo() {
    Results now = results(steady(Samples.at(outside("a"), Dimension.CORES, "1"), 1));
    assertThat(changes(results(steady(outside("a"), 1)), now).changes().get(0).basis().settings())
        .isEqualTo("all cores");
  }

  @Test
  void anEntryThatFailedBeforeDoesNotMatchItsSibling() {
    Timed now = run(1, "17", 2);
    assertThat(medians(results(run(2, "17", 1), crashed(now.entry())), now)).isEmpty();
  }

  @Test
  void aRenamedEntryIsNewAndNotRunWhileAFailedOneIsNeither() {
    Results before = results(steady(outside("old"), 1), steady(outside("bad"), 1));
    Changes changes = changes(before, results(steady(outside("new"), 1), crashed(outside("bad"))));
    assertThat(changes.added()).containsExactly("new");
    assertThat(changes.notRun()).map(Changes.NotRun::name).containsExactly("old");
  }

  @Test
  void anEntryOfTheBaselineThatFailsNowFailsTheGate() {
    Results before = results(steady(outside("a"), 1), steady(outside("b"), 1));
    assertThat(gate(before, null, 5, steady(outside("a"), 1), crashed(outside("b"))))
        .containsExactly("b cannot be judged, as it has no times (crashed)");
    assertThat(gate(before, null, 5, new Failed(outside("b"), "wrong output", List.of())))
        .containsExactly("b cannot be judged, as its picture is wrong");
  }

  @Test
  void aFileMatchesByItsPathWhoeverElseIsInTheRace() {
    Results ann = results(steady(file("ann/M.java"), 1));
    assertThat(gate(ann, null, 5, steady(file("ann/M.java"), 2), steady(file("bob/M.java"), 2)))
        .containsExactly("ann/M.java is more than 5.0% slower than its baseline");
    assertThat(medians(ann, steady(file("bob/M.java"), 1))).isEmpty();
  }

  @Test
  void aReleasedEntryHasNoPathAndMatchesByItsName() {
    Results released = results(steady(entry("M.java", Category.OUTSIDE, 4000, null, "17"), 1));
    assertThat(medians(released, steady(file("ann/M.java"), 2))).containsExactly(1.0);
  }

  @Test
  void aReferenceServesOnlyEntriesOfItsOwnRace() {
    Results merged =
        Report.merged(
                List.of(
                    report(results(steady(outside("a"), 1.1))),
                    report(results(steady(outside("r"), 8.1)))))
            .results();
    Results together = results(steady(outside("a"), 1), steady(outside("r"), 8));
    for (Report report :
        List.of(against(merged, together, "r", 5.0), against(together, merged, "r", 5.0))) {
      assertThat(report.changes().gateFailures()).asString().contains("cannot judge");
    }
  }

  @Test
  void anOlderRaceUnderTheSameSettingsComesBeforeANewerOneUnderOthers() {
    Baseline both = Samples.baseline(results(run(4, "17", 1)), results(run(1, "17", 4)));
    assertThat(report(results(run(4, "17", 2))).against(both, 5.0).changes().gateFailures())
        .hasSize(1);
    assertThat(report(results(run(2, "17", 2))).against(both, 5.0).changes().changes())
        .map(change -> change.basis().race())
        .containsExactly(2);
  }

  @Test
  void aFailedGateUnderNewSettingsIsNoBaselineForThem() {
    Results failed = Samples.on(1, 0, Samples.Standing.GATED, results(run(4, "25", 2)));
    Baseline both = Samples.baseline(results(run(4, "17", 1)), failed);
    assertThat(report(results(run(4, "25", 2))).against(both, 5.0).changes().gateFailures())
        .hasSize(1);
  }

  private static Timed run(int threads, String jdk, double median) {
    return steady(variant("a", 4000, threads, jdk), median);
  }

  private static Timed flagged(String name, String flags, double median) {
    return steady(Samples.flagged(variant("a"), name, flags), median);
  }

  private static List<String> gate(Results before, String reference, double percent, Row... now) {
    return against(before, results(now), reference, percent).changes().gateFailures();
  }

  private static Changes changes(Results before, Results now) {
    return against(before, now, null, null).changes();
  }

  private static List<Double> medians(Results before, Timed... now) {
    return changes(before, results(now)).changes().stream()
        .map(change -> change.basis().median())
        .toList();
  }
}
