package mandelbrot.internal.verify;

import static mandelbrot.internal.verify.PbmStrings.causes;
import static mandelbrot.internal.verify.PbmStrings.check;
import static mandelbrot.internal.verify.PbmStrings.flip;
import static mandelbrot.internal.verify.PbmStrings.text;
import static mandelbrot.internal.verify.Slip.picture;
import static mandelbrot.internal.verify.Slip.stays;
import static mandelbrot.internal.verify.Slip.steps;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** What one size of a run does to the causes that were found at another. */
class OtherSizesTest {
  /** The checks of one run, whose output at each size is {@code file}. */
  private static List<Check> run(IntFunction<String> file, int... sizes) throws IOException {
    List<Check> checks = new ArrayList<>();
    for (int size : sizes) {
      checks.add(check(file.apply(size)));
    }
    return Check.reconciled(checks);
  }

  /** The same as dividing by N-1 at an odd size, and right at an even one. */
  private static String halfSize(int n, int steps) {
    int half = n / 2;
    return picture(
        n, (x, y) -> stays((double) x / half - 1.5, (double) y / half - 1, steps, 4, false));
  }

  @Test
  void aSizeThatIsRightRefutesACauseInEitherOrder() throws IOException {
    assertThat(text(run(n -> halfSize(n, 50), 101).get(0))).contains("by N-1");
    List<Check> before = run(n -> halfSize(n, 50), 200, 101);
    List<Check> after = run(n -> halfSize(n, 50), 101, 200);
    assertThat(before).extracting(Check::passed).containsExactly(true, false);
    assertThat(text(before.get(1)))
        .contains("not what the program drew at its other sizes", "306 pixels")
        .doesNotContain("N-1")
        .isEqualTo(text(after.get(0)));
  }

  @Test
  void soDoesASizeThatIsWrongInAnotherWay() throws IOException {
    List<Check> checks = run(n -> halfSize(n, 30), 101, 200);
    assertThat(text(checks.get(0))).doesNotContain("N-1");
    assertThat(text(checks.get(1))).startsWith("This is the picture after 30 steps");
  }

  @Test
  void aTrueCauseSurvivesRightSizesAndOtherFaults() throws IOException {
    List<Check> checks =
        run(
            n -> n == 150 ? flip(Slip.FEWER_STEPS.file(n), n, 3, 3) : Slip.FEWER_STEPS.file(n),
            13,
            150,
            101);
    assertThat(checks.get(0).passed()).isTrue();
    assertThat(text(checks.get(2))).startsWith("This is the picture after 48 to 49 steps");
  }

  @Test
  void anotherSizeSettlesWhichOfSeveralCausesItIs() throws IOException {
    assertThat(text(run(Slip.FEWER_STEPS::file, 200).get(0))).contains("may be", "another bound");
    assertThat(causes(run(Slip.FEWER_STEPS::file, 200, 101).get(0)))
        .singleElement()
        .asString()
        .startsWith("This is the picture after 49 steps");
  }
}
