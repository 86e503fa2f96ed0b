package mandelbrot.internal.report;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.report.Samples.MACHINE;
import static mandelbrot.internal.report.Samples.jmh;
import static mandelbrot.internal.report.Samples.mixed;
import static mandelbrot.internal.report.Samples.outside;
import static mandelbrot.internal.report.Samples.results;
import static mandelbrot.internal.report.Samples.steady;
import static mandelbrot.internal.report.Samples.timed;
import static mandelbrot.internal.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.timing.Timed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalReportTest {
  private static final Screen PLAIN = new Screen(US_ASCII, false);

  @Test
  void ranksByMedianAndLeavesFailuresUnranked() {
    assertThat(squeezed(mixed()).lines())
        .containsSubsequence(
            "Example CPU, 4 cores, Linux 6.1 amd64, JDK 17.0.15",
            "N = 4000, 3 runs each",
            "1 certified shortcuts 250 ms +-3.1% 500 ms 40.0 MiB 64.0 #### fastest",
            "2 native outside 254 ms +-3.1% 504 ms 40.0 MiB 63.0 #### no clear difference",
            "3 vector game rules 500 ms +-3.1% 750 ms 40.0 MiB 32.0 ######### 2.00x (1.83 to 2.19)",
            "Not timed",
            "broken: wrong output",
            "One pixel differs.");
  }

  @Test
  void fitsIn120Columns() {
    assertThat(TerminalReport.of(mixed(), null, PLAIN).lines())
        .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(120));
  }

  @Test
  void ranksEachSizeByItself() {
    String report =
        squeezed(
            results(steady(variant("a", 8000, 1, "17"), 4), steady(variant("a", 200, 1, "17"), 1)));
    assertThat(report).containsSubsequence("N = 200,", "\n1 a N=200", "N = 8000,", "\n1 a N=8000");
  }

  @Test
  void showsDashesForWhatJmhDoesNotMeasure() {
    assertThat(squeezed(jmh(variant("a"), 40e-6, 40e-6)))
        .contains("warm JVM", "40.0 us +-0.0% - - 400000");
  }

  @Test
  void remarksOnlyOnWhatApplies() {
    assertThat(squeezed(results(steady(variant("a"), 1)))).doesNotContain("Note", "Warning", "GPU");
    assertThat(squeezed(mixed())).contains("Note: shortcuts");
    assertThat(squeezed(results(timed(variant("a"), 1, 2, 3))))
        .contains("noisy times for a.", "--runs");
    assertThat(squeezed(results(timed(variant("a"), 1), timed(variant("b"), 2))))
        .contains("2.00x (no interval)", "one run gives no spread");
    assertThat(
            squeezed(
                new Results(
                    MACHINE, Results.Mode.JMH, Results.Output.DISCARD, List.of(), List.of(), true)))
        .contains("interrupted", "no entry was timed");
  }

  @Test
  void printsOnlyWhatTheTerminalCanShow() {
    Results results = results(steady(outside("é\033[2J"), 1));
    assertThat(TerminalReport.of(results, null, PLAIN))
        .matches("[ -~\n]*")
        .contains("<U+00E9>\\x1b[2J");
    assertThat(TerminalReport.of(results, null, new Screen(UTF_8, false)))
        .contains("é\\x1b[2J", "±", "█");
  }

  @Test
  void colourChangesNothingElse() {
    String coloured = TerminalReport.of(mixed(), null, new Screen(US_ASCII, true));
    assertThat(coloured).contains("\033[31mbroken");
    assertThat(coloured.replaceAll("\033\\[\\d+m", ""))
        .isEqualTo(TerminalReport.of(mixed(), null, PLAIN));
  }

  @Test
  void showsChangesAndWhatDiffersInTheMachine() {
    Machine before = new Machine("Old CPU", 4, MACHINE.os(), MACHINE.jdk(), "none", "0.9 fff");
    Timed old = steady(variant("a", 4000, 2, "17.0.15"), 1);
    Baseline baseline =
        new Baseline(
            before, Results.Mode.WHOLE_PROCESS, Map.of(old.entry(), old.times()), List.of());
    String report =
        TerminalReport.of(
            results(steady(variant("a"), 1.5), steady(variant("b"), 1)), baseline, PLAIN);
    assertThat(report.replaceAll(" +", " "))
        .contains(
            "a 1.00 s 1.50 s +50.0% +45.7% to +54.4% slower (before: threads 2)",
            "Not in the baseline: b", "CPU: was Old CPU, is Example CPU")
        .doesNotContain("cores: was", "fff");
    assertThat(TerminalReport.of(jmh(variant("a"), 1, 1), baseline, PLAIN))
        .contains("timed without --jmh")
        .doesNotContain("verdict");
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
    return TerminalReport.of(results, null, PLAIN).replaceAll(" +", " ").replace("\n ", "\n");
  }
}
