package mandelbrot.internal.verify;

import static mandelbrot.internal.verify.PbmStrings.causes;
import static mandelbrot.internal.verify.PbmStrings.check;
import static mandelbrot.internal.verify.PbmStrings.flip;
import static mandelbrot.internal.verify.PbmStrings.header;
import static mandelbrot.internal.verify.PbmStrings.isBlack;
import static mandelbrot.internal.verify.PbmStrings.mapBytes;
import static mandelbrot.internal.verify.PbmStrings.raster;
import static mandelbrot.internal.verify.PbmStrings.right;
import static mandelbrot.internal.verify.PbmStrings.text;
import static mandelbrot.internal.verify.Slip.picture;
import static mandelbrot.internal.verify.Slip.stays;
import static mandelbrot.internal.verify.Slip.steps;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import mandelbrot.Contract;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MistakeFinderTest {
  private static final String EVERY = "accounts for every pixel";
  private static final String NO_CAUSE = "no known mistake";

  @ParameterizedTest
  @EnumSource
  void eachMistakeIsNamedAtSeededSizes(Slip slip) throws IOException {
    Random random = new Random(slip.ordinal());
    int named = 0;
    // Some mistakes leave the picture right at most sizes.
    while (named < Exhaustive.FACTOR) {
      int n = 64 + random.nextInt(Exhaustive.FACTOR == 1 ? 140 : 340);
      String file = slip.file(n);
      if (!file.equals(right(n))) {
        Check check = check(file);
        assertThat(causes(check)).as("N=%d", n).anyMatch(cause -> cause.contains(slip.words));
        assertThat(text(check)).as("N=%d", n).contains(EVERY).doesNotContain("chance");
        if (check.diagnosis().findings().size() > 1) {
          assertThat(text(check))
              .as("only a few pixels fit two causes")
              .containsPattern(": \\d\\d? pixels? of");
        }
        // At N = 8, a mirrored picture is also the right one with its bits reversed.
        List<Check> run = List.of(check(slip.file(8)), check, check(slip.file(13)));
        assertThat(text(Check.reconciled(run).get(1))).as("N=8, %d, 13", n).contains(slip.words);
        named++;
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2, 2 steps",
    "20, 20 steps",
    "51, 51 steps",
    "100, 100 steps",
    "255, 25\\d to 2\\d\\d steps",
    "20000, \\d+ (to \\d+|or more) steps"
  })
  void theNumberOfStepsIsReadOffThePicture(int steps, String words) throws IOException {
    int n = steps > 1000 ? 80 : 301;
    assertThat(text(check(picture(n, steps(n, steps)))))
        .containsPattern("^This is the picture after " + words + ", and it must be 50")
        .contains(EVERY);
  }

  @ParameterizedTest
  @CsvSource({
    "-2, 1, -1, 1",
    "-2, 2, -2, 2",
    "-1, 1, -1, 1",
    "-2.5, 1, -1, 1",
    "-2.1, 0.6, -1.2, 1.2",
    "-2, 0.47, -1.12, 1.12",
    "-1.62, 0.71, -0.88, 0.88",
    "-1.5, 0.5, 0, 1"
  })
  void theRegionIsReadOffThePicture(String left, String right, String top, String bottom)
      throws IOException {
    double x0 = Double.parseDouble(left);
    double y0 = Double.parseDouble(top);
    double dx = (Double.parseDouble(right) - x0) / 151;
    double dy = (Double.parseDouble(bottom) - y0) / 151;
    assertThat(text(check(picture(151, (x, y) -> Contract.isBlack(x0 + x * dx, y0 + y * dy)))))
        .contains(
            "about cr from %s to %s and ci from %s to %s.".formatted(left, right, top, bottom));
  }

  @Test
  void whereSeveralFitAllAreNamed() throws IOException {
    Check check = check(Slip.FUSED.file(200));
    assertThat(text(check)).contains("fused", "summed", "x=150, y=0").doesNotContain("blank");
  }

  @Test
  void noneOfSeveralCausesIsStatedAsAFact() throws IOException {
    assertThat(causes(check(Slip.SUMMED.file(200))))
        .hasSize(2)
        .allMatch(cause -> cause.contains("may be that"));
  }

  private static String bounded(int n, double bound) {
    return picture(n, (x, y) -> stays(2.0 * x / n - 1.5, 2.0 * y / n - 1, 50, bound, false));
  }

  @Test
  void aLargeBoundIsNotTakenForFewerSteps() throws IOException {
    assertThat(text(check(bounded(301, 1e6)))).contains("another bound").doesNotContain("steps");
    assertThat(text(check(bounded(301, 3e5)))).contains(NO_CAUSE).doesNotContain("steps");
    assertThat(causes(check(bounded(101, 1e6)))).hasSize(2).allMatch(it -> it.contains("may be"));
  }

  @Test
  void rowsAreInTheWrongOrderOnlyIfEachIsThereOnce() throws IOException {
    assertThat(text(check(Slip.MIRRORED_HALF.file(200)))).doesNotContain("order");
    assertThat(text(check(picture(200, (x, y) -> isBlack(x, y < 50 ? y : y - 1, 200)))))
        .doesNotContain("order");
    assertThat(text(check(Slip.ROW_ORDER.file(200)))).doesNotContain("race", "thread");
  }

  @Test
  void aPictureWithLittleShapeGetsNoFlexibleExplanation() throws IOException {
    List<BiPredicate<Integer, Integer>> shapes =
        List.of(
            (x, y) -> y >= 60,
            (x, y) -> y > 0 || x % 20 != 0,
            (x, y) -> x < 170 || (y > 20 && y < 180));
    for (BiPredicate<Integer, Integer> shape : shapes) {
      assertThat(causes(check(picture(200, shape)))).singleElement().asString().contains(NO_CAUSE);
    }
    assertThat(text(check(picture(200, (x, y) -> true))))
        .startsWith("Every pixel is black")
        .doesNotContain("step");
  }

  @Test
  void aTruncatedRealPartIsNotTakenForAnotherRegion() throws IOException {
    String file =
        picture(
            200,
            (x, y) -> {
              double r = 0;
              double i = 0;
              for (int step = 0; step < 50 && r * r + i * i <= 4; step++) {
                int truncated = (int) (r * r - i * i + (2.0 * x / 200 - 1.5));
                i = 2 * r * i + (2.0 * y / 200 - 1);
                r = truncated;
              }
              return r * r + i * i <= 4;
            });
    assertThat(causes(check(file))).singleElement().asString().contains(NO_CAUSE);
  }

  @Test
  void aMistakeIsFoundBehindFaultsOfPacking() throws IOException {
    BiPredicate<Integer, Integer> black = steps(301, 49);
    String padded = raster(301, (x, y) -> x >= 301 || black.test(x, y));
    assertThat(text(check(header(301) + padded))).contains("49 steps", EVERY, "Padding bits");
    assertThat(text(check("P4 301 301 " + mapBytes(padded, b -> ~b))))
        .contains("49 steps", EVERY, "swapped", "spelt");
  }

  @Test
  void twoMistakesAreNamedTogether() throws IOException {
    String both =
        picture(196, (x, y) -> stays(x * (2.0 / 196) - 1.5, y * (2.0 / 196) - 1, 60, 4, false));
    assertThat(text(check(both))).contains("60 steps", "rounded first", "Together these");
    String textbook =
        picture(200, (x, y) -> stays(3.0 * x / 200 - 2, 2.0 * y / 200 - 1, 30, 4, false));
    assertThat(text(check(textbook))).contains("-2 to 1 and", "30 steps", "every pixel");
  }

  @Test
  void aMistakeThatLeavesPixelsUnexplainedIsNotNamed() throws IOException {
    String file = flip(flip(picture(200, steps(200, 40)), 200, 5, 5), 200, 150, 100);
    assertThat(text(check(file))).contains(NO_CAUSE, "boundary").doesNotContain("steps");
  }

  @Test
  void whatWasOnlySampledIsNotClaimedForEveryPixel() throws IOException {
    assertThat(text(check(Slip.TRANSPOSED.file(1030))))
        .contains("transposed", "all of a sample of")
        .doesNotContain("every");
    assertThat(text(check(Slip.CENTRES.file(1030))))
        .contains("every wrong pixel, and for a sample");
  }

  @Test
  void rowsAndColumnsAreListed() throws IOException {
    assertThat(
            text(check(picture(100, (x, y) -> isBlack(x, y == 30 ? 41 : y == 41 ? 30 : y, 100)))))
        .contains("first out of place is row 30, which holds row 41");
    assertThat(text(check(picture(100, (x, y) -> y == 7 || y / 3 == 20 || isBlack(x, y, 100)))))
        .contains("4 rows are wrong: y = 7, 60 to 62.", "--repeat");
    assertThat(text(check(picture(100, (x, y) -> x == 99 || isBlack(x, y, 100)))))
        .contains("1 column is wrong: x = 99.");
    assertThat(text(check(picture(100, (x, y) -> y % 2 == 0 && isBlack(x, y, 100)))))
        .contains("rows are blank", "and more up to");
  }

  @Test
  void whatIsNotExplainedIsLocated() throws IOException {
    assertThat(
            text(check(picture(200, (x, y) -> isBlack(x, y, 200) ^ (x / 20 == 1 && y / 20 == 2)))))
        .contains("in one area", "x = 20 to 39 and y = 40 to 59", "--diff");
    assertThat(text(check(picture(200, (x, y) -> isBlack(x | 1, y, 200))))).contains("boundary");
    assertThat(text(check(picture(200, (x, y) -> (x + y) % 2 == 0)))).contains("everywhere");
    assertThat(text(check(picture(200, (x, y) -> false)))).startsWith("Every pixel is white");
  }

  @Test
  void aTinyPictureGetsNoConfidentCause() throws IOException {
    assertThat(text(check(Slip.NAN.file(1)))).contains("does not show why").doesNotContain("swap");
    assertThat(text(check(Slip.NAN.file(8)))).contains("NaN").doesNotContain("step");
    assertThat(text(check(Slip.TRANSPOSED.file(13)))).contains("transposed", "may be chance");
  }

  @AddLifecycleHook(Exhaustive.class)
  @Property(tries = 12, seed = "15")
  void randomDamageGetsNoCause(
      @ForAll @IntRange(min = 64, max = 200) int n,
      @ForAll @IntRange(max = 12) int magnitude,
      @ForAll boolean onlyAtEdges,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    double share = (onlyAtEdges ? 0.5 / (1 + magnitude) : (2 << magnitude) / (3.0 * n * n));
    String file =
        picture(
            n,
            (x, y) -> {
              boolean black = isBlack(x, y, n);
              boolean exposed = !onlyAtEdges || black != isBlack(x + 1, y, n);
              return black ^ (exposed && random.nextDouble() < share);
            });
    Assume.that(!file.equals(right(n)));
    assertThat(causes(check(file))).singleElement().asString().contains(NO_CAUSE);
  }
}
