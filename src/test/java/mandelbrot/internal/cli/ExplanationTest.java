package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static mandelbrot.internal.compare.report.Samples.crashed;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.report.Screen;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.process.Usage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Invented measurements at N = 4000 on two cores, where the plain loop takes 1.6 s on one. */
class ExplanationTest {
  private static final Entry MINE = Samples.file("Mine.java");
  private static final List<Result> STAGES =
      List.of(
          stage("single-threaded", 1.6),
          stage("auto-vectorised", 0.2),
          stage("vector", 0.12),
          stage("machine-code", 0.1));

  private static Result stage(String name, double seconds) {
    return steady(variant(name), seconds);
  }

  private static Timed run(Entry entry, double wall, double user, double system, Double allocated) {
    Usage usage = new Usage(wall, new Usage.Resources(user, system, 1));
    return new Timed(entry, "", List.of(usage, usage), null, List.of(), allocated, true);
  }

  private static Timed run(double wall) {
    return run(MINE, wall, wall, 0, null);
  }

  private static String text(Result whole, Result tiny, Result warm, Result oneCore) {
    return new Explanation(whole, tiny, run(0.05), warm, oneCore, STAGES, 2)
        .text(new Screen(US_ASCII, false, Screen.ENDLESS))
        .replaceAll(" +", " ");
  }

  @ParameterizedTest
  @CsvSource({
    // whole, its user and system time, start, warm, bytes allocated, warm on one core
    "1.10, 1.16, 0.0, 1.00, 0.06, 2e6, 0.12, 85%, starting",
    "0.51, 0.90, 0.0, 0.05, 0.06, 2e6, 0.12, 70%, warming-up",
    "0.18, 0.18, 0.0, 0.05, 0.12, 2e6, 0.12, 35%, using-the-cores",
    "0.21, 0.30, 0.0, 0.05, 0.10, 2e6, 0.10, 25%, using-the-cores",
    "0.85, 1.65, 0.0, 0.05, 0.80, 2e6, 1.60, 85%, the-kernel",
    "2.05, 3.00, 1.0, 0.05, 2.00, 9e9, 4.00, 60%, allocating",
    "2.05, 3.00, 1.0, 0.05, 0.90, 9e9, 1.70, 55%, allocating",
    "2.20, 1.40, 0.9, 0.05, 2.10, 2e6, 2.15, 40%, writing"
  })
  void eachCauseGetsItsAdviceAndASectionThatExists(
      double whole,
      double user,
      double system,
      double start,
      double warm,
      double allocated,
      double oneCore,
      String gain,
      String section)
      throws IOException {
    assertThat(
            text(
                run(MINE, whole, user, system, null),
                run(start),
                run(MINE, warm, 0, 0, allocated),
                run(oneCore)))
        .endsWith("about " + gain + " of the time: see docs/slow.md#" + section);
    assertThat(Files.readString(Path.of("docs/slow.md")))
        .containsIgnoringCase("## " + section.replace('-', ' '));
  }

  @Test
  void thePartsAddUpAndTheEntryStandsAmongTheStages() {
    assertThat(text(run(1), run(0.05), run(MINE, 0.4, 0, 0, 3145728.0), run(0.8)))
        .containsSubsequence(
            "Mine.java takes 1.00 s at N = 4000:",
            "starting 50.0 ms",
            "warming up 550 ms",
            "rendering 400 ms",
            "allocates 3.00 MiB",
            "On 2 cores it renders 2.00 times as fast",
            "8.00 times as long as machine-code",
            "single-threaded 10.0",
            "> this entry 20.0",
            "auto-vectorised 80.0");
  }

  @Test
  void aStartThatMainRepeatsIsNotTakenForRendering() {
    assertThat(text(run(0.78), run(0.64), run(0.66), run(0.7)))
        .contains("may repeat the work of starting", "#starting")
        .doesNotContain("this entry", "cores");
  }

  @Test
  void busyCoresThatGainLittleAreNoCause() {
    assertThat(text(run(MINE, 0.17, 0.29, 0, null), run(0.05), run(0.115), run(0.12)))
        .containsPattern("warming up .* within the noise")
        .endsWith("No one change stands out from the noise.");
  }

  @Test
  void whatCannotBeMeasuredIsSaidAndTheRestIsGiven() {
    Failed exits = new Failed(MINE, "cannot run twice", List.of("In fork 1.", "It calls exit."));
    assertThat(text(run(MINE, 0.85, 1.65, 0, null), run(0.05), exits, run(1.65)))
        .contains(
            "the rest 800 ms",
            "It has no warm time. In fork 1. It calls exit.",
            "> this entry 10.0",
            "kernel was not judged")
        .doesNotContain("warming", "allocates", "more pixels");
    assertThat(text(run(0.85), crashed(MINE), run(0.8), null))
        .contains("fails at N = 8: crashed", "rendering 800 ms", "that takes Linux")
        .doesNotContain("starting", "this entry");
  }

  @Test
  void aWrongEntryGetsItsDiagnosisAndNoFigures() {
    assertThat(text(crashed(MINE), run(0.05), null, null))
        .isEqualTo("Mine.java: crashed\nIt exited with 9.");
  }
}
