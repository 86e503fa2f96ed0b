package mandelbrot.internal.render.variant.certified;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.tools.ToolProvider;
import mandelbrot.Contract;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Guards;
import mandelbrot.internal.render.variant.certified.Prover.Colour;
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
    Object decide(double minCr, double maxCr, double minCi, double maxCi) throws Exception;
  }

  private record Findings(int black, int white, int unsound) {}

  @Property(tries = 40, seed = "1")
  void aDecidedTileHasOnlyPixelsOfThatColour(@ForAll long seed) throws Exception {
    Findings findings = examine(TileProof::decide, seed);
    assertThat(findings.unsound()).isZero();
    assertThat(findings.black()).isGreaterThan(TILES / 20);
    assertThat(findings.white()).isGreaterThan(TILES / 20);
  }

  /**
   * For {@code OtherProcessorsTest}. The other lanes keep earlier tiles, which end sooner or later.
   */
  public static void checkMachineProver(int seeds) throws Exception {
    MachineProver prover = MachineProver.open();
    Guards guards = new Guards(prover.job);
    double[] edges = new double[4 * Prover.BATCH];
    Colour[] colours = new Colour[Prover.BATCH];
    Random random = new Random(2);
    Proof both =
        (minCr, maxCr, minCi, maxCi) -> {
          int i = random.nextInt(100) == 0 ? Prover.BATCH - 1 : random.nextInt(11);
          edges[Prover.MIN_CR + i] = minCr;
          edges[Prover.MAX_CR + i] = maxCr;
          edges[Prover.MIN_CI + i] = minCi;
          edges[Prover.MAX_CI + i] = maxCi;
          prover.decide(edges, i + 1, colours);
          if (colours[i] != TileProof.decide(minCr, maxCr, minCi, maxCi)) {
            throw new AssertionError(colours[i] + " for " + List.of(minCr, maxCr, minCi, maxCi));
          }
          return colours[i];
        };
    for (int seed = 0; seed < seeds; seed++) {
      Findings findings = examine(both, seed);
      assertThat(findings.unsound()).as("unsound proofs with seed %d", seed).isZero();
      assertThat(Math.min(findings.black(), findings.white()))
          .as("tiles of the rarer colour with seed %d", seed)
          .isGreaterThan(TILES / 20);
    }
    assertThat(guards.areIntact()).as("the job's guards").isTrue();
  }

  @Test
  void theCheckBeforeARenderRefusesAProverThatGivesOtherColours() {
    Prover timid =
        new Prover() {
          @Override
          public void decide(double[] edges, int count, Colour[] colours) {
            Arrays.fill(colours, Colour.UNDECIDED);
          }

          @Override
          public Prover copy() {
            return this;
          }
        };
    assertThatThrownBy(() -> MachineProver.check(timid)).isInstanceOf(UnavailableException.class);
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
    Path sources = Path.of("src/main/java/mandelbrot/internal/render/variant/certified");
    String source = Files.readString(sources.resolve("TileProof.java"));
    String mutant = source.replaceFirst(pattern, replacement.replace("$0", ";"));
    assertThat(mutant).isNotEqualTo(source);
    Path file = Files.writeString(dir.resolve("TileProof.java"), mutant);
    String[] javac = {"-proc:none", "-cp", "target/classes", "-d", dir.toString(), file.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();

    URL[] path = {dir.toUri().toURL(), Path.of("target/classes").toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, null)) {
      Class<?> number = double.class;
      Method decide =
          loader
              .loadClass(TileProof.class.getName())
              .getDeclaredMethod("decide", number, number, number, number);
      decide.setAccessible(true);
      Findings findings = examine((a, b, c, d) -> decide.invoke(null, a, b, c, d), 1);
      assertThat(findings.unsound()).as("unsound verdicts without " + term).isPositive();
    }
  }

  /** Tiles from half the plane down to a few ulps wide, on and beside the hardest points. */
  private static Findings examine(Proof prover, long seed) throws Exception {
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
      String verdict = prover.decide(cr, cr + width, ci, ci + height).toString();
      if (!verdict.equals("UNDECIDED")) {
        boolean isBlack = verdict.equals("BLACK");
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

  /** Bisects between a black point and a white one. */
  private static double[] onTheBoundary(Random random) {
    double[] inside = point(random, true);
    double[] outside = point(random, false);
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

  private static double[] point(Random random, boolean black) {
    while (true) {
      double[] c = {random.nextDouble(-1.5, 0.5), random.nextDouble(-1, 1)};
      if (Contract.isBlack(c[0], c[1]) == black) {
        return c;
      }
    }
  }
}
