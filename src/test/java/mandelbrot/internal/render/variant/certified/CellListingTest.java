package mandelbrot.internal.render.variant.certified;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Random;
import mandelbrot.Contract;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Guards;
import mandelbrot.internal.render.variant.certified.Prover.Verdicts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Rounding decides hardly any pixel of a real picture. So each cell here is placed with one pixel
 * on a point where it does, and every pixel that is not in doubt is set against the plain loop.
 */
@EnabledIf("mandelbrot.internal.render.assembler.Processor#knowsThisSystem")
public class CellListingTest {
  private static final int CELLS = 1000;

  private record Findings(int black, int white, int doubts, int wrong) {}

  @Test
  void aPixelIsRightOrInDoubt() throws Exception {
    checkPixelsAndGuards(10);
  }

  /** Also for {@code OtherProcessorsTest}. */
  public static void checkPixelsAndGuards(int seeds) throws Exception {
    MachineProver prover = MachineProver.open(1, Log.SILENT);
    Guards guards = new Guards(prover.cellData);
    for (int seed = 0; seed < seeds; seed++) {
      Findings findings = examine(prover, seed);
      assertThat(findings.wrong()).as("wrong pixels with seed %d", seed).isZero();
      assertThat(Math.min(findings.black(), findings.white())).isGreaterThan(5 * CELLS);
      assertThat(findings.doubts()).isBetween(CELLS / 2, 5 * CELLS);
    }
    assertThat(guards.areIntact()).as("the guards of the cell's data").isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "the margin; CellListing; 17 \\* MAX_DRIFT; 0",
        "the check on the drift; CellListing; MAX_DRIFT / 2; 1e150",
        "the growth of the drift; CellListing; bound\\(k\\), t, rounding; bound(k), half, rounding",
        "the drift of the steady steps; CellListing; ProofListing.STEADY_DRIFT; 0",
        "the end of the steady steps; ProofListing; move\\(steadySteps, step\\); set(steadySteps,"
            + " 48)"
      })
  void thatFailsWithout(String term, String name, String pattern, String with, @TempDir Path dir)
      throws Exception {
    Object wrong = Mutant.of(name, pattern, with, dir).call(getClass(), "wrongPixels");
    assertThat((int) wrong).as("wrong pixels without " + term).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"CellListing, a.data\\(0.5\\), a.data(0.6)", "ProofListing, a.xor\\(white.*, ''"})
  void theCheckBeforeARenderRefusesWrongCode(
      String name, String pattern, String with, @TempDir Path dir) throws Exception {
    Mutant mutant = Mutant.of(name, pattern, with, dir);
    assertThatThrownBy(() -> mutant.call(getClass(), "wrongPixels"))
        .cause()
        .hasMessageContaining("the assembled proof is wrong");
  }

  static int wrongPixels() throws UnavailableException {
    return examine(MachineProver.open(1, Log.SILENT), 1).wrong();
  }

  private static Findings examine(MachineProver prover, long seed) {
    Random random = new Random(seed);
    int black = 0, white = 0, doubted = 0, wrong = 0;
    for (int cell = 0; cell < CELLS; cell++) {
      double[] hard = cell % 2 == 0 ? TileProofTest.onTheBoundary(random) : nearMinusI(random);
      double spacing = Math.pow(2, -random.nextDouble(5, 24));
      int hardX = random.nextInt(8), hardY = random.nextInt(8);
      double left = hard[0] - hardX * spacing, top = hard[1] - hardY * spacing;
      Verdicts verdicts = prover.decide(left + 3.5 * spacing, top + 3.5 * spacing, 0, 5 * spacing);
      long pixels = prover.runCell(left, top, spacing, verdicts.steadySteps());
      long doubts = prover.doubts();
      doubted += Long.bitCount(doubts);
      black += Long.bitCount(pixels & ~doubts);
      white += Long.bitCount(~pixels & ~doubts);
      for (int pixel = 0; pixel < 64; pixel++, pixels <<= 1, doubts <<= 1) {
        double cr = hard[0] + (pixel % 8 - hardX) * spacing;
        double ci = hard[1] + (pixel / 8 - hardY) * spacing;
        // A row's mirror image may be off by this much.
        for (double mirrorCi : new double[] {ci, -ci - 0x1p-53, -ci + 0x1p-53}) {
          wrong += doubts >= 0 && Contract.isBlack(cr, mirrorCi) != pixels < 0 ? 1 : 0;
        }
      }
    }
    return new Findings(black, white, doubted, wrong);
  }

  /** The boundary so near to c = -i that an orbit magnifies errors by 2^32 or more. */
  private static double[] nearMinusI(Random random) {
    double reach = Math.pow(2, -random.nextDouble(32, 52));
    return TileProofTest.onTheBoundary(
        random,
        () ->
            new double[] {random.nextDouble(-reach, reach), random.nextDouble(-reach, reach) - 1});
  }
}
