package mandelbrot.internal.render.variant.certified;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.function.Supplier;
import mandelbrot.Contract;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.assembler.Guards;
import mandelbrot.internal.render.variant.certified.Prover.Verdicts;
import mandelbrot.internal.render.variant.certified.TileProof.Colour;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Digests can hardly catch an unsound bound, so the verdicts themselves are set against pixels. */
public class TileProofTest {
  private static final double[][] HARD_PLACES = {{0, 1}, {0, -1}, {-0.75, 0}, {0.25, 0}};
  private static final int TILES = 2000;

  private interface Proof {
    Colour decide(double cr, double ci, double radius);
  }

  private record Findings(int black, int white, int unsound) {}

  @Property(tries = 40, seed = "1")
  void aDecidedTileHasOnlyPixelsOfThatColour(@ForAll long seed) {
    Findings findings = examine(TileProof::decide, seed);
    assertThat(findings.unsound()).isZero();
    assertThat(findings.black()).isGreaterThan(TILES / 20);
    assertThat(findings.white()).isGreaterThan(TILES / 20);
  }

  /** For {@code OtherProcessorsTest}. The other lanes have tiles that end sooner or later. */
  public static void checkMachineProver(int seeds) throws Exception {
    MachineProver prover = MachineProver.open(1, Log.SILENT);
    Guards guards = new Guards(prover.proofData);
    Random random = new Random(2);
    Proof both =
        (cr, ci, radius) -> {
          // Any other tile's centre would be rounded, which matters for the smallest ones.
          int tile = radius < 0x1p-30 ? 0 : random.nextInt(Prover.TILES);
          double spacing = radius * random.nextInt(20);
          Verdicts verdicts = prover.decide(cr - tile * spacing, ci, spacing, radius);
          assertThat(verdicts.black() & verdicts.undecided()).isZero();
          Colour colour =
              (verdicts.black() >> tile & 1) != 0
                  ? Colour.BLACK
                  : (verdicts.undecided() >> tile & 1) != 0 ? Colour.UNDECIDED : Colour.WHITE;
          assertThat(colour)
              .as("%s, %s, %s", cr, ci, radius)
              .isEqualTo(TileProof.decide(cr, ci, radius));
          return colour;
        };
    for (int seed = 0; seed < seeds; seed++) {
      Findings findings = examine(both, seed);
      assertThat(findings.unsound()).as("unsound proofs with seed %d", seed).isZero();
      assertThat(Math.min(findings.black(), findings.white()))
          .as("tiles of the rarer colour with seed %d", seed)
          .isGreaterThan(TILES / 20);
    }
    assertThat(guards.areIntact()).as("the guards of the proof's data").isTrue();
  }

  /** Nothing else keeps a row's padding white. It goes further only at sizes below 14. */
  @Test
  void everyPointToTheRightOfThePictureIsWhite() {
    for (double cr = 0.5; cr < 1.5; cr += 0x1p-7) {
      for (double ci = -1; ci <= 1; ci += 0x1p-7) {
        assertThat(TileProof.decide(cr, ci, 0x1p-7)).isEqualTo(Colour.WHITE);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "the error term; e = e \\*[^\\n]*; e = 0$0",
        "the square term; \\(u2 \\+ ROUNDING\\); ROUNDING",
        "the rounding; 0x1p-40; 0",
        "the steps to escape in; step \\+ LOOK_AHEAD <= Plane.STEPS; true",
        "c in the doomed radius; SLOPE = 0.49; SLOPE = 0"
      })
  void thatPropertyFailsWithout(String term, String pattern, String replacement, @TempDir Path dir)
      throws Exception {
    Object unsound =
        Mutant.of("TileProof", pattern, replacement.replace("$0", ";"), dir)
            .call(getClass(), "unsoundVerdicts");
    assertThat((int) unsound).as("unsound verdicts without " + term).isPositive();
  }

  static int unsoundVerdicts() {
    return examine(TileProof::decide, 1).unsound();
  }

  /** Tiles from half the plane down to a few ulps wide, on and beside the hardest points. */
  private static Findings examine(Proof prover, long seed) {
    Random random = new Random(seed);
    int black = 0;
    int white = 0;
    int unsound = 0;
    for (int tile = 0; tile < TILES; tile++) {
      double[] near = tile % 4 == 0 ? HARD_PLACES[random.nextInt(4)] : onTheBoundary(random);
      double width = Math.pow(2, -random.nextDouble(1, random.nextBoolean() ? 20 : 54));
      double height = width * random.nextDouble(0.1, 1);
      double reach = random.nextBoolean() ? 0.6 : 6;
      double cr = near[0] + width * (random.nextDouble(-reach, reach) - 0.5);
      double ci = near[1] + height * (random.nextDouble(-reach, reach) - 0.5);
      Colour verdict =
          prover.decide(cr + width / 2, ci + height / 2, Math.hypot(width, height) / 2);
      if (verdict != Colour.UNDECIDED) {
        boolean isBlack = verdict == Colour.BLACK;
        black += isBlack ? 1 : 0;
        white += isBlack ? 0 : 1;
        boolean holdsNear =
            cr <= near[0] && near[0] <= cr + width && ci <= near[1] && near[1] <= ci + height;
        boolean sound = !holdsNear || Contract.isBlack(near[0], near[1]) == isBlack;
        for (int k = 0; k < 81; k++) {
          sound &= Contract.isBlack(cr + width * (k % 9) / 8, ci + height * (k / 9) / 8) == isBlack;
        }
        unsound += sound ? 0 : 1;
      }
    }
    return new Findings(black, white, unsound);
  }

  static double[] onTheBoundary(Random random) {
    return onTheBoundary(
        random, () -> new double[] {random.nextDouble(-1.5, 0.5), random.nextDouble(-1, 1)});
  }

  /** Bisects between a black one of the points and a white one. */
  static double[] onTheBoundary(Random random, Supplier<double[]> points) {
    double[] inside = point(points, true);
    double[] outside = point(points, false);
    for (int i = 0; i < 60; i++) {
      double[] middle = {(inside[0] + outside[0]) / 2, (inside[1] + outside[1]) / 2};
      if (Contract.isBlack(middle[0], middle[1])) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return random.nextBoolean() ? inside : outside;
  }

  private static double[] point(Supplier<double[]> points, boolean black) {
    while (true) {
      double[] c = points.get();
      if (Contract.isBlack(c[0], c[1]) == black) {
        return c;
      }
    }
  }
}
