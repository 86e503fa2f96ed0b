package mandelbrot.internal.compare.judge;

import static mandelbrot.internal.compare.report.Samples.mixed;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.timed;
import static mandelbrot.internal.compare.report.Samples.variant;
import static mandelbrot.internal.compare.report.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.PlannedEntry;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.render.Settings;
import org.junit.jupiter.api.Test;

class ChangesTest {
  @Test
  void aRegressionIsBothLargeAndClear() {
    Results before = results(steady(variant("a"), 1));
    assertThat(gate(before, null, 10, steady(variant("a"), 1.2)))
        .containsExactly("a is more than 10.0% slower than its baseline");
    assertThat(gate(before, null, 25, steady(variant("a"), 1.2))).isEmpty();
    assertThat(gate(before, null, 0, steady(variant("a"), 0.5))).isEmpty();
    assertThat(gate(before, null, 10, timed(variant("a"), 0.7, 1.5, 3))).isEmpty();
  }

  @Test
  void aGateThatCannotJudgeFails() {
    Results before = results(steady(variant("a"), 1), steady(variant("r"), 1));
    assertThat(gate(before, null, 5, timed(variant("a"), 1))).asString().contains("2 runs or more");
    assertThat(gate(before, null, 5, steady(variant("b"), 1))).asString().contains("no entry is");
    assertThat(gate(before, "r", 5, steady(variant("r"), 1)))
        .asString()
        .contains("only the reference");
    assertThat(gate(before, "r", 5, steady(variant("a"), 1)))
        .containsExactly("--fail-if-slower cannot judge without times for the reference, r");
  }

  @Test
  void aReferenceCancelsTheMachineButNotARegression() {
    Results before = results(steady(variant("a"), 1), steady(variant("r"), 2));
    TimedEntry slowReference = steady(variant("r"), 6);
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
    Results results = results(unnamed.stream().map(e -> steady(e, 1)).toArray(TimedEntry[]::new));
    List<Entry> sweep = results.entries();
    Map.of("b", 2, "a (4 threads)", 1)
        .forEach(
            (name, index) -> {
              Criteria criteria = new Criteria(name, null, null);
              criteria.check(sweep);
              assertThat(criteria.apply(results).rankings())
                  .map(ranking -> ranking.get(0).reference().entry().key())
                  .containsExactly(sweep.get(index).key(), sweep.get(index + 3).key());
            });
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Criteria("a", null, null).check(sweep))
        .withMessageEndingWith("several entries; name one of 'a (2 threads)', 'a (4 threads)'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Criteria("c", null, null).check(sweep))
        .withMessageContaining("'c' is not an entry");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Criteria("b", results(steady(sweep.get(0), 1)), null).check(sweep))
        .withMessageContaining("the baseline has no times for b");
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
    assertThat(changes(results(run(2, "25", 3)), several).matched())
        .map(change -> change.now().entry().key().get(Dimension.THREADS))
        .containsExactly("2");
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
            changes(results(flagged("a", "-Xint", 1)), results(steady(variant("a"), 1))).matched())
        .map(Change::verdictText)
        .containsExactly("no clear difference (before: -Xint)");
  }

  @Test
  void aReferenceWithFlagsFindsItsMatchBeforeAnythingHasRun() {
    Results before = results(flagged("g1", "-XX:+UseG1GC", 1), flagged("default", "", 2));
    Lineup lineup =
        new Lineup(
            List.of(4000),
            Lineup.UNCONFINED,
            List.of(4),
            List.of(Jdk.current()),
            List.of(JvmFlags.parse("g1=-XX:+UseG1GC"), JvmFlags.NONE),
            Settings.defaults(),
            Duration.ZERO);
    List<Entry> today =
        lineup.of(List.of(new JavaProgram("a", Path.of("a.java")))).stream()
            .map(PlannedEntry::entry)
            .toList();
    new Criteria("a (g1)", before, null).check(today);
    assertThat(today)
        .map(entry -> new Matches(before, today).timed(entry).orElseThrow().times().median())
        .containsExactly(1.0, 2.0);
  }

  @Test
  void aBaselineThatHadAllCoresIsSaidTo() {
    Results now = results(steady(Samples.at(outside("a"), Dimension.CORES, "1"), 1));
    assertThat(changes(results(steady(outside("a"), 1)), now).matched().get(0).verdictText())
        .endsWith("(before: all cores)");
  }

  @Test
  void anEntryThatFailedBeforeDoesNotMatchItsSibling() {
    TimedEntry now = run(1, "17", 2);
    FailedEntry failure = new FailedEntry(now.entry(), "timed out", List.of());
    assertThat(medians(with(results(run(2, "17", 1)), failure), now)).isEmpty();
  }

  @Test
  void aRenamedEntryIsNewAndNotRunWhileAFailedOneIsNeither() {
    Results before = results(steady(outside("old"), 1), steady(outside("bad"), 1));
    Results now =
        with(
            results(steady(outside("new"), 1)),
            new FailedEntry(outside("bad"), "crashed", List.of()));
    assertThat(changes(before, now).unmatched())
        .containsExactly("Not in the baseline: new", "In the baseline, but not run: old");
  }

  @Test
  void warnsIfTheOutputWentAnotherWay() {
    assertThat(changes(mixed(), Samples.full()).warnings()).asString().contains("--output discard");
    assertThat(changes(mixed(), mixed()).warnings()).isEmpty();
  }

  private static TimedEntry run(int threads, String jdk, double median) {
    return steady(variant("a", 4000, threads, jdk), median);
  }

  private static TimedEntry flagged(String name, String flags, double median) {
    return steady(Samples.flagged(variant("a"), name, flags), median);
  }

  private static List<String> gate(
      Results before, String reference, double percent, TimedEntry... now) {
    return new Criteria(reference, before, percent).apply(results(now)).gateFailures();
  }

  private static Changes changes(Results before, Results now) {
    return new Criteria(null, before, null).apply(now).changes();
  }

  private static List<Double> medians(Results before, TimedEntry... now) {
    return changes(before, results(now)).matched().stream()
        .map(change -> change.medianBefore())
        .toList();
  }
}
