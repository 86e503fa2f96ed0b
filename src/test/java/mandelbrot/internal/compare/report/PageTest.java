package mandelbrot.internal.compare.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.compare.report.Samples.against;
import static mandelbrot.internal.compare.report.Samples.crashed;
import static mandelbrot.internal.compare.report.Samples.entry;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.report;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.timed;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.report.chart.Panel;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Category;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a report says, in whichever format. */
class PageTest {
  private static Entry at(String program, int size, int cores) {
    return Samples.at(
        entry(program, Category.OUTSIDE, size, null, null), Dimension.CORES, "" + cores);
  }

  /** Programs a and b at two sizes on one and two cores, and one that is always wrong. */
  private static Results twoSweeps() {
    List<Row> rows = new ArrayList<>();
    for (int size : List.of(1000, 2000)) {
      for (int cores : List.of(1, 2)) {
        rows.add(steady(at("a", size, cores), size * 0.01 / cores));
        rows.add(steady(at("b", size, cores), size * 0.02));
        rows.add(new Failed(at("bad", size, cores), "wrong output", List.of("Row " + size + ".")));
      }
    }
    return results(rows.toArray(Row[]::new));
  }

  private static List<String> words(List<Text> texts) {
    return texts.stream().map(Text::words).toList();
  }

  private static List<String> formats(Report report) {
    return List.of(
        TerminalReport.of(report, new Screen(UTF_8, false, Screen.ENDLESS)),
        MarkdownReport.of(report),
        HtmlReport.of(report),
        SvgReport.of(report));
  }

  @Test
  void theWinnerLeadsAndItsRankingComesFirst() {
    Page page = Page.of(report(twoSweeps()));
    assertThat(words(page.headline()))
        .containsExactly(
            "At N = 2000 on 2 cores, a is the fastest, at 10.0 s cold. The next, b, takes 4.00"
                + " times as long.",
            "Not timed: bad (wrong output).",
            "From 1 core to 2 cores, the speed-up is 1.00 to 2.00, depending on the entry.");
    assertThat(page.sections())
        .map(Section::label)
        .startsWith(
            "N = 2000 on 2 cores", "Not timed", "By size", "By cores", "N = 1000 on 1 core");
  }

  @Test
  void aProgramsFailureIsToldOnce() {
    assertThat(formats(report(twoSweeps())).subList(0, 3))
        .allSatisfy(
            text -> assertThat(text).containsOnlyOnce("Row 1000.").doesNotContain("Row 2000."));
    assertThat(words(new Failures(twoSweeps().sweep(), twoSweeps().failures()).section().texts()))
        .containsExactly("bad: wrong output (N=1000 and 2000; 1 and 2 cores)");
    Results some =
        results(crashed(at("a", 1, 1)), steady(at("a", 1, 2), 1), crashed(at("a", 2, 2)));
    assertThat(words(new Failures(some.sweep(), some.failures()).section().texts()))
        .containsExactly("a: crashed (N=1, 1 core; N=2, 2 cores)");
  }

  @Test
  void aCrashUnderAGateLeadsAndASlowdownIsToldWithoutOne() {
    Results before = results(steady(outside("a"), 1), steady(outside("b"), 1));
    Results now = results(steady(outside("a"), 3.21), crashed(outside("b")));
    assertThat(words(Page.of(against(before, now, null, 500.0)).headline()))
        .startsWith("The gate failed: b cannot be judged, as it has no times (crashed).");
    assertThat(words(Page.of(against(before, now, null, null)).headline()))
        .contains("Slower than in old.json: a (+221.0%).");
  }

  @Test
  void aLateEntryUnderOtherConditionsDoesNotTakeTheHeadline() {
    Report late = report(results(steady(outside("late"), 1)));
    Report race = report(results(steady(at("a", 4000, 1), 4), steady(at("a", 4000, 2), 2)));
    Page page = Page.of(Report.merged(List.of(race, late)));
    assertThat(page.headline().get(0).words()).startsWith("At N = 4000 on 2 cores, a ");
    assertThat(words(page.doubts()))
        .contains(
            "late ran at N = 4000, so it is not ranked with the entries at N = 4000 on 2 cores.");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSweepOfCoresOutlastsAMergeWithUnconfinedVariants(int threadCounts) {
    List<Row> confined = new ArrayList<>();
    List<Row> unconfined = new ArrayList<>();
    for (int n = 1; n <= 2; n++) {
      confined.add(
          steady(Samples.at(variant("v", 4000, n, "17"), Dimension.CORES, "" + n), 4.0 / n));
      unconfined.add(steady(variant("w", 4000, n, "17"), 1));
    }
    Report late = report(results(unconfined.subList(0, threadCounts).toArray(Row[]::new)));
    Report both = Report.merged(List.of(report(results(confined.toArray(Row[]::new))), late));
    assertThat(words(Page.of(both).headline()))
        .contains("From 1 core to 2 cores, the speed-up is 2.00.");
  }

  @Test
  void aChangeThatTheMachineExplainsIsNotClaimed() {
    Results before = Samples.on(0, 1, Samples.Standing.ACCEPTED, results(steady(outside("a"), 1)));
    DoubleFunction<String> withControl =
        control -> {
          Results now = results(steady(outside("a"), 1.4));
          Report report = report(Samples.on(1, control, Samples.Standing.ACCEPTED, now));
          return formats(report.against(Samples.baseline(before), null)).get(0);
        };
    assertThat(withControl.apply(1.5))
        .contains("The machine moved between the races, by +50.0%")
        .doesNotContain("Slower than", "earlier release");
    assertThat(withControl.apply(1)).contains("Slower than in old.json: a (+40.0%).");
    assertThat(withControl.apply(0)).contains("Slower than", "judged by the runs alone");
  }

  @Test
  void aRelativeChangeShowsBothTimesAndThatTheReferenceMoved() {
    Results before = results(steady(outside("a"), 0.3), steady(outside("r"), 0.3));
    Results now = results(steady(outside("a"), 0.27), steady(outside("r"), 0.18));
    assertThat(formats(against(before, now, "r", null)).get(0).replaceAll(" +", " "))
        .contains("a 300 ms 270 ms -10.0% +50.0%", "The reference, r, moved by -40.0%");
  }

  @Test
  void aRowTellsOfItsStalls() {
    Timed stalling = timed(outside("a"), 0.2, 3, 0.2, 0.2, 0.2, 0.2, 3, 0.2, 0.2, 0.2);
    assertThat(formats(report(results(stalling, steady(outside("b"), 0.24)))).get(0))
        .containsPattern("1  a .*2 of 10 runs stalled, up to 3.00 s \\(mean 760 ms\\)")
        .doesNotContain("Close other programs");
  }

  @Test
  void anUndecidedGateSaysHowMuchSlowerTheEntryCouldBe() {
    Results before = results(steady(outside("a"), 0.3));
    for (Timed noisy : List.of(timed(outside("a"), 0.6, 0.9), timed(outside("a"), 0.25, 0.35))) {
      Report report = against(before, results(noisy), null, 10.0);
      assertThat(words(Page.of(report).headline()).get(0))
          .startsWith("The gate is undecided: a could be up to");
      assertThat(report.changes().gateFailures()).hasSize(noisy.median() > 0.33 ? 1 : 0);
    }
  }

  @Test
  void aShortHistoryHasARowForEachRace() {
    assertThat(formats(Samples.progress(3)).get(0).replaceAll(" +", " ").lines())
        .anyMatch(line -> line.matches("1 2026-01-01 12:00 b6589fc\\+ \\d+ ms"))
        .anyMatch(line -> line.matches("2 2026-01-02 12:00 356a192 \\d+ ms -\\d+\\.\\d% faster"))
        .anyMatch(line -> line.matches("3 2026-01-03 .* no clear difference"));
  }

  @Test
  void aLongHistoryKeepsTheRacesThatMatterAndThePageHasThemAll() {
    List<String> formats = formats(Samples.progress(3000));
    assertThat(formats.get(0).lines())
        .hasSizeLessThan(40)
        .anyMatch(line -> line.matches(" *1501 .* faster"))
        .anyMatch(line -> line.matches(" *2-1500 +400 ms +the median of 1499 races"));
    assertThat(formats.get(2)).contains("class=\"trend\"", "2999  2034-03-18");
    assertThat(formats.get(3)).contains("a over 3000 races", "non-scaling-stroke");
  }

  @Test
  void aRatioThatIsNotClearIsStillShown() {
    Results few = results(timed(outside("a"), 0.2, 0.44), timed(outside("b"), 1.9, 3.95));
    assertThat(formats(report(few)))
        .allSatisfy(
            text ->
                assertThat(text).contains("297 ms", "2.74 s", "9.23x (", "too few runs to tell"));
  }

  @Test
  void aPairHasOneVerdictInEveryTableAndSentence() {
    // Alone, this pair differs clearly. Among so many rivals, chance could explain it.
    Timed old = timed(variant("a", 4000, 1, "17"), 1, 1.01, 0.99, 1.02, 0.98, 1.0);
    Timed next = timed(variant("a", 4000, 1, "25"), 1.05, 1.02, 1.03, 1.06, 1.02, 1.07);
    assertThat(formats(report(results(old, next))).get(0)).doesNotContain("no clear");
    List<Row> rows = new ArrayList<>(List.of(old, next));
    for (int i = 0; i < 9; i++) {
      rows.add(timed(outside("p" + i), 0.9, 1.3, 1.0, 1.4, 0.95, 1.1));
    }
    assertThat(formats(report(results(rows.toArray(Row[]::new)))).get(0).lines())
        .filteredOn(line -> line.contains(" 1.04x (") || line.contains(" 1.04 times"))
        .hasSize(4)
        .allMatch(line -> line.contains("no clear difference"));
  }

  @Test
  void anEntryThatLeftItsCoresIsMarkedInEveryFormat() {
    Usage greedy = new Usage(1, new Usage.Resources(1.9, 0, 1));
    Timed timed = Samples.timed(at("omp", 4000, 1), "", List.of(greedy, greedy), null, List.of());
    assertThat(formats(report(results(timed, steady(at("fair", 4000, 1), 9)))))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("omp used more CPU time than")
                    .containsOnlyOnce("used more cores"));
  }

  @Test
  void adviceStaysInTheTerminal() {
    List<String> formats = formats(report(results(timed(outside("a"), 1, 2, 3))));
    assertThat(formats).allMatch(text -> text.contains("the runs of a are noisy"));
    assertThat(formats)
        .filteredOn(text -> text.contains("Close other"))
        .containsExactly(formats.get(0));
  }

  @Test
  void aFewLinesShareAPanelAndManyGetOneForEachProgram() {
    assertThat(Page.of(report(twoSweeps())).sections().get(2).panels())
        .map(Panel::title)
        .containsExactly("");
    List<Row> rows = new ArrayList<>();
    for (int cores = 1; cores <= 9; cores++) {
      rows.addAll(List.of(steady(at("a", 10, cores), 1), steady(at("a", 20, cores), 4)));
    }
    rows.addAll(List.of(steady(at("b", 10, 1), 1), steady(at("b", 20, 1), 4)));
    List<Panel> panels =
        Page.of(report(results(rows.toArray(Row[]::new)))).sections().get(1).panels();
    assertThat(panels).map(Panel::title).containsExactly("a", "a", "b");
    assertThat(panels.get(0).svg())
        .contains(" 1 core<", " 8 cores<", "dasharray='7 3'")
        .doesNotContain("9 cores");
  }

  @Test
  void aLineEndsWhereItsEntryFailsAndTheSummarySaysWhere() {
    Report report =
        report(
            results(
                steady(at("a", 10, 1), 1),
                steady(at("a", 20, 1), 4),
                steady(at("b", 10, 1), 2),
                crashed(at("b", 20, 1))));
    Page page = Page.of(report);
    assertThat(words(page.headline())).contains("b failed in part (N=20): crashed.");
    assertThat(HtmlReport.of(report))
        .contains("b: crashed at N&#61;20")
        .containsPattern("<text x='4.00%'[^/]*2.00 s");
  }

  @Test
  void warmTimesAreCalledSoAndHaveAllocationAndNoColdCommand() {
    Entry entry = outside("a").with(new Recipe("java Mine 4000", null, Recipe.Start.PLAIN_JAVA));
    List<String> profile =
        List.of("gc.alloc.rate: 5.000 MB/sec", "gc.alloc.rate.norm: 3145728.000 B/op");
    Row row = new Row.Timed(entry, "", steady(entry, 1).runs(), null, profile, true);
    Report warm = report(results(Samples.MACHINE, Mode.JMH, Output.CHECK, List.of(row)));
    assertThat(formats(warm))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("1.00 s warm.", "runs each, warm", "allocated", "3.00 MiB")
                    .doesNotContain("java Mine", "gc.alloc", "cold"));
  }

  @Test
  void onlyCommandsThatWereTimedAreListedAndFlagsStayWhole() {
    Entry good = outside("a").with(new Recipe("java -XX:+UseG1GC A", null, Recipe.Start.OTHER));
    Entry bad = outside("b").with(new Recipe("./never", null, Recipe.Start.OTHER));
    Results saved =
        Samples.on(1, 1, Samples.Standing.ACCEPTED, results(steady(good, 1), crashed(bad)));
    assertThat(HtmlReport.of(report(saved).madeBy("mandelbrot report a.json")))
        .contains(
            "java <span class=\"flag\">-XX:+UseG1GC</span> A",
            "version 1.0.0, build",
            "mandelbrot report a.json")
        .doesNotContain("./never");
  }

  @Test
  void namesKeepTheirJoinersAndStartNoList() {
    String persian = "می\u200cروم";
    assertThat(formats(report(results(steady(outside(persian), 1)))))
        .allMatch(text -> text.contains(persian));
    assertThat(MarkdownReport.of(report(results(crashed(outside("1. a"))))).lines())
        .contains("1\\. a: crashed", "    It exited with 9.");
  }
}
