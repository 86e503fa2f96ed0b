package mandelbrot.internal.compare.report;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.compare.report.Samples.MACHINE;
import static mandelbrot.internal.compare.report.Samples.jmh;
import static mandelbrot.internal.compare.report.Samples.mixed;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.report;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.timed;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.machine.Machine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TerminalReportTest {
  private static final Screen PLAIN = new Screen(US_ASCII, false, Screen.ENDLESS);

  @Test
  void ranksByTimeAndLeavesFailuresUnranked() {
    assertThat(squeezed(mixed()).lines())
        .containsSubsequence(
            "Example CPU, 4 cores, Linux 6.1 amd64, JDK 17.0.15 for Java entries",
            "N = 4000, 3 runs each, cold",
            "1 certified 250 ms #### fastest takes shortcuts +-3.1% 500 ms 64.0",
            "2 native 254 ms #### 1.02x (0.947 to 1.09) too few runs to tell +-3.1% 504 ms 63.0",
            "3 vector 500 ms ######### 2.00x (1.86 to 2.15) +-3.1% 750 ms 32.0",
            "Not timed",
            "broken: wrong output",
            "One pixel differs.");
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 80, 100, 120})
  void fitsTheTerminalWithoutSplittingAFigure(int columns) {
    Entry longName = outside("a program with a name that goes on " + "andon".repeat(20));
    Results before = results(steady(longName, 1), steady(variant("a"), 0.1));
    Results now =
        results(
            steady(longName, 19),
            steady(variant("a"), 0.15),
            new Failed(outside("b"), "crashed", List.of("It said: " + "oops ".repeat(40))));
    String text =
        TerminalReport.of(
            Samples.against(before, now, null, 5.0), new Screen(UTF_8, false, columns));
    assertThat(text.lines()).allMatch(line -> line.length() <= columns);
    assertThat(text).contains("19.0 s", "127x (127 to 127)", "+1800.0%", "oops");
  }

  @Test
  void eightyColumnsKeepNamesWholeAndTheMainFigures() {
    String text = TerminalReport.of(Samples.regressed(), new Screen(UTF_8, false, 80));
    assertThat(text.lines()).allMatch(line -> line.length() <= 80);
    assertThat(text.replaceAll(" +", " "))
        .contains("4 single-threaded 1.37 s 5.49x (4.49 to 6.71) ±9.1%", "too few runs to tell");
  }

  @Test
  void aProfileKeepsItsAlignmentButNotItsPadding() {
    List<String> profile = List.of("....[RUNNABLE]" + ".".repeat(86), "  4.3%   6.7% paint");
    Timed timed = Samples.timed(variant("a"), "", steady(variant("a"), 1).runs(), null, profile);
    assertThat(TerminalReport.of(report(results(timed)), new Screen(UTF_8, false, 80)).lines())
        .containsSequence("  ....[RUNNABLE]....", "    4.3%   6.7% paint");
  }

  @Test
  void givesRatiosAgainstTheReference() {
    assertThat(squeezed(report(mixed(), "vector")))
        .contains("vs reference (95% CI)", "# 0.500x (", "# reference ")
        .doesNotContain("vs fastest");
    assertThat(squeezed(report(mixed(), "broken")))
        .contains("vs fastest", "the reference, broken, was not timed");
  }

  @Test
  void claimsAJdkOnlyForEntriesThatItRan() {
    assertThat(squeezed(results(steady(outside("java Mine"), 1)))).doesNotContain("JDK");
    assertThat(squeezed(results(steady(variant("a"), 1)))).contains("amd64, JDK 17.0.15\n");
  }

  @Test
  void saysInOneLineWhereEntriesStartDifferently() {
    assertThat(squeezed(Samples.full()).lines())
        .contains(
            "Note: entries start differently: vector with the suite's launcher, its flags and its"
                + " cache; Mine with plain java.");
    assertThat(squeezed(mixed())).doesNotContain("start differently");
  }

  @Test
  void namesTheFlagsThatCostAnEntryItsCache() {
    Entry entry =
        Samples.flagged(variant("vector", 4000, 4, "25.0.1"), "z", "-XX:+UseZGC")
            .with(new Recipe("a", null, Recipe.Start.LAUNCHER_WITHOUT_CACHE));
    assertThat(squeezed(results(Samples.full().timed().get(1), steady(entry, 1))))
        .contains("; vector under -XX:+UseZGC with the launcher but no cache.");
  }

  @Test
  void warnsOfAProgramWhoseFirstRunIsFarSlower() {
    assertThat(squeezed(Samples.full()))
        .contains("the first run of native took far longer", "caching")
        .doesNotContain("first run of vector", "first run of Mine");
  }

  @Test
  void showsTheOutputModeAndProfiles() {
    assertThat(squeezed(Samples.full()))
        .contains("output checked", "Profiles\nvector\ngc.count: 3 counts")
        .doesNotContain("largest process");
    assertThat(squeezed(new Report(Samples.full(), "", Metric.MEMORY, Set.of())))
        .contains("largest process", "vs smallest", "ranked by peak memory");
    assertThat(squeezed(mixed())).contains("output discarded");
  }

  @Test
  void ranksEachSizeByItself() {
    String report =
        squeezed(
            results(steady(variant("a", 8000, 1, "17"), 4), steady(variant("a", 200, 1, "17"), 1)));
    assertThat(report).containsSubsequence("N = 8000,", "\na 4.00 s", "N = 200,", "\na 1.00 s");
  }

  @Test
  void aSweepOfCoresHasARankingForEachAndShowsTheSpeedUp() {
    Results results =
        results(
            steady(onCores("a", 1), 4),
            steady(onCores("b", 1), 3),
            steady(onCores("a", 4), 1),
            steady(onCores("b", 4), 2));
    assertThat(squeezed(results))
        .containsSubsequence(
            "N = 4000 on 4 cores,",
            "\n1 a ",
            "Time by cores, with the speed-up over 1 core",
            "name 1 core 4 cores",
            "a 4.00 s 1.00 s, 4.00x (",
            "b 3.00 s 2.00 s, 1.50x (",
            "N = 4000 on 1 core,",
            "\n1 b ")
        .doesNotContain("thread");
    assertThat(Page.of(report(results)).headline())
        .map(Text::words)
        .containsExactly(
            "At N = 4000 on 4 cores, a is the fastest, at 1.00 s cold. The next, b, takes 2.00"
                + " times as long.",
            "From 1 core to 4 cores, the speed-up is 1.50 to 4.00, depending on the entry.");
  }

  private static Entry onCores(String program, int cores) {
    return Samples.at(variant(program, 4000, cores, "17"), Dimension.CORES, "" + cores);
  }

  @Test
  void aSweepOfJdksIsSetAgainstTheFirstAndIsNoCauseForARemark() {
    Recipe plain = new Recipe("a", null, Recipe.Start.PLAIN_JAVA);
    Results results =
        results(
            steady(variant("a", 4000, 2, "25").with(plain), 2),
            steady(variant("a", 4000, 2, "17").with(plain), 1));
    assertThat(squeezed(results))
        .contains("Time by JDK, relative to JDK 25", "a 2.00 s 1.00 s, 0.500x (0.500 to 0.500)")
        .doesNotContain("Note");
  }

  @Test
  void hasNoColumnForWhatJmhDoesNotMeasure() {
    assertThat(squeezed(jmh(variant("a"), 40e-6, 40e-6)))
        .contains("warm JVM", "40.0 us +-0.0% 400000")
        .doesNotContain("RSS", "class");
  }

  @Test
  void remarksOnlyOnWhatApplies() {
    assertThat(squeezed(results(steady(variant("a"), 1)))).doesNotContain("Note", "Warning", "GPU");
    assertThat(squeezed(mixed()))
        .contains(
            "certified takes shortcuts: ", "The best with no known shortcut is native, at 254 ms.");
    assertThat(squeezed(results(timed(variant("a"), 1, 2, 3))))
        .contains("the runs of a are noisy.", "--runs");
    assertThat(squeezed(results(timed(variant("a"), 1), timed(variant("b"), 2))))
        .contains("2.00x too few runs to tell", "one run gives no spread");
    assertThat(squeezed(Samples.on(0, 0, Samples.Standing.INTERRUPTED, results())))
        .contains("interrupted", "No entry was timed");
  }

  @Test
  void printsOnlyWhatTheTerminalCanShow() {
    Results results = results(steady(outside("é\033[2J"), 1), timed(outside("b"), 2, 3));
    assertThat(TerminalReport.of(report(results), PLAIN))
        .matches("[ -~\n]*")
        .contains("<U+00E9>\\x1b[2J");
    assertThat(TerminalReport.of(report(results), new Screen(UTF_8, false, 120)))
        .contains("é\\x1b[2J", "±", "█");
  }

  @Test
  void colourChangesNothingElse() {
    String coloured =
        TerminalReport.of(report(mixed()), new Screen(US_ASCII, true, Screen.ENDLESS));
    assertThat(coloured).contains("\033[31mbroken");
    assertThat(coloured.replaceAll("\033\\[\\d+m", ""))
        .isEqualTo(TerminalReport.of(report(mixed()), PLAIN));
  }

  @Test
  void showsChangesAndWhatDiffersInTheMachine() {
    Machine before = new Machine("Old CPU", 4, MACHINE.os(), MACHINE.jdk(), "none", "0.9 fff");
    Timed old = steady(variant("a", 4000, 2, "17.0.15"), 1);
    Results baseline = Samples.results(before, Mode.WHOLE_PROCESS, Output.CHECK, List.of(old));
    Results now = results(steady(variant("a"), 1.5), steady(variant("b"), 1));
    assertThat(squeezed(Samples.against(baseline, now, null, null)))
        .contains(
            "a 1.00 s 1.50 s +50.0% +46.4% to +53.7% slower (before: 2 threads)",
            "Not in the baseline: b", "CPU: was Old CPU, is Example CPU")
        .doesNotContain("cores: was", "fff");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 s", "4.2e-7, 420 ns", "1.234e-5, 12.3 us", "0.0009996, 1.00 ms", "0.09996, 100 ms",
    "0.9994, 999 ms", "0.9996, 1.00 s", "2, 2.00 s", "754.4, 754 s", "4321, 4321 s"
  })
  void timesKeepThreeDigitsAtEveryScale(double seconds, String expected) {
    assertThat(Figure.seconds(seconds)).hasToString(expected);
  }

  private static String squeezed(Results results) {
    return squeezed(report(results));
  }

  private static String squeezed(Report report) {
    return TerminalReport.of(report, PLAIN).replaceAll(" +", " ").replace("\n ", "\n");
  }
}
