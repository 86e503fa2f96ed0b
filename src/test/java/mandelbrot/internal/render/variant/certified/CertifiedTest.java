package mandelbrot.internal.render.variant.certified;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mandelbrot.Contract;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.BandScheduler;
import mandelbrot.internal.render.Bands;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.assembler.Processor;
import mandelbrot.internal.render.variant.simd.ArrayTile;
import mandelbrot.internal.render.variant.simd.LowerHalfTile;
import mandelbrot.internal.render.variant.simd.Tile;
import mandelbrot.internal.verify.Verifier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole pictures, with each kernel and however much is mirrored. */
public class CertifiedTest {
  /** For tests of kernels. */
  public static boolean isRightWith(Tile kernel, int size) throws IOException {
    Bands bands = new MirroredBands(size, 64, Long.MAX_VALUE, new JavaProver(size, kernel));
    return Arrays.equals(
        Contract.of(raster -> BandScheduler.render(size, 2, bands, raster), size),
        Contract.reference(size));
  }

  @ParameterizedTest
  @ValueSource(ints = {1023, 1024, 1025, 1400})
  void thePictureDoesNotDependOnHowMuchIsMirrored(int size) throws IOException {
    byte[] expected = Contract.reference(size);
    for (long budget : new long[] {0, 20_000, Long.MAX_VALUE}) {
      Tile kernel = new ArrayTile(Plane.realParts(size));
      Bands bands = new MirroredBands(size, 64, budget, new JavaProver(size, kernel));
      assertThat(Contract.of(raster -> BandScheduler.render(size, 3, bands, raster), size))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {7000, 14000, 16000})
  void matchesTheStoredDigestsOfLargePictures(int size) throws IOException {
    assertStoredDigest(size, Settings.using(Source.all()));
  }

  @Test
  @Tag("exhaustive")
  void matchesTheStoredDigestOfAHugePicture() throws IOException {
    assertStoredDigest(64000, Settings.using(Source.all()));
  }

  @ParameterizedTest
  @CsvSource({
    "16000, SIMD MACHINE_CODE, assembled and checked",
    "64000, SIMD, compiled the kernel",
    "16000, MACHINE_CODE, chose the array loops",
    "4000, SIMD, chose the array loops"
  })
  void takesTheFastestKernelThatPaysAndIsAllowed(int size, String allowed, String stage)
      throws IOException {
    assumeTrue(Processor.knowsThisSystem() || !stage.contains("assembled"), "needs machine code");
    ByteArrayOutputStream told = new ByteArrayOutputStream();
    Log log = new Log(new PrintStream(told, true, UTF_8));
    Set<Source> sources = Set.copyOf(Stream.of(allowed.split(" ")).map(Source::valueOf).toList());
    assertStoredDigest(size, new Settings(1, sources, 0, 0, log));
    assertThat(told.toString(UTF_8)).contains(stage);
  }

  @Test
  void theLowerHalfIsNotComputedAgain() throws IOException {
    assertThat(stripsComputed(Long.MAX_VALUE)).isEqualTo(63);
    assertThat(stripsComputed(0)).isEqualTo(2 * 63);
  }

  private static int stripsComputed(long mirrorBudget) throws IOException {
    AtomicInteger calls = new AtomicInteger();
    Prover counting = listening(1000, cells -> calls.incrementAndGet());
    Bands bands = new MirroredBands(1000, 64, mirrorBudget, counting);
    BandScheduler.render(1000, 1, bands, bytes -> {});
    return calls.get();
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 1024})
  void onlyAnInexactMirrorImageGetsARowOfItsOwn(int size) {
    Cells cells = new Cells(1);
    cells.count = 1;
    new JavaProver(size, new LowerHalfTile()).iterate(cells, 200);
    assertThat(cells.pixels[0]).isZero();
    for (int row = 0; row < Strip.ROWS; row++) {
      boolean exact = Plane.imaginary(200 + row, size) == -Plane.imaginary(size - 200 - row, size);
      assertThat(cells.mirrorPixels[0] >> (56 - 8 * row) & 0xff).isEqualTo(exact ? 0 : 0xff);
    }
  }

  /** The first two pixels differ from their mirror images; a fused loop gets the others wrong. */
  @ParameterizedTest
  @CsvSource({
    "301571, 126845, 85400, false, true",
    "401855, 30505, 186564, true, false",
    "307232, 110086, 133477, true, ",
    "409625, 21394, 203260, false, "
  })
  void eachProverSettlesAPixelAndItsMirrorImageApart(
      int size, int x, int y, boolean black, Boolean mirrorBlack) throws Exception {
    List<Prover> provers =
        new ArrayList<>(List.of(new JavaProver(size, new ArrayTile(Plane.realParts(size)))));
    if (Processor.knowsThisSystem()) {
      provers.add(MachineProver.open(size, Log.SILENT));
    }
    for (Prover prover : provers) {
      Cells cells = new Cells(1);
      cells.count = 1;
      cells.columns[0] = x / 8;
      prover.iterate(cells, y - y % 8);
      long bit = Long.MIN_VALUE >>> (8 * (y % 8) + x % 8);
      assertThat((cells.pixels[0] & bit) != 0).isEqualTo(black);
      if (mirrorBlack != null) {
        assertThat((cells.mirrorPixels[0] & bit) != 0).isEqualTo(mirrorBlack);
      }
    }
  }

  @Test
  void aMirrorImageThatDiffersIsPaintedAsItIs() {
    int[] none = {};
    Cells cells = new Cells(2);
    cells.count = 2;
    cells.columns[1] = 1;
    cells.pixels[1] = 1L << 56;
    cells.mirrorPixels[0] = 3L << 48;
    Strip strip = new Strip(none, none, cells);
    byte[] band = new byte[4];
    strip.paint(band, 0, 2, 2);
    assertThat(band).containsExactly(0, 1, 0, 0);
    strip.paint(band, 2, -2, 2);
    assertThat(band).containsExactly(3, 0, 0, 0);
  }

  /** Proves tiles, but only tells of the cells that it should iterate. */
  private static Prover listening(int size, Consumer<Cells> listener) {
    Prover real = new JavaProver(size, new ArrayTile(Plane.realParts(size)));
    return new Prover() {
      @Override
      public Verdicts decide(double cr, double ci, double spacing, double radius) {
        return real.decide(cr, ci, spacing, radius);
      }

      @Override
      public void iterate(Cells cells, int y) {
        listener.accept(cells);
      }

      @Override
      public Prover copy() {
        return this;
      }
    };
  }

  private static void assertStoredDigest(int size, Settings settings) throws IOException {
    String digest = Verifier.digestOf(new Certified(size, settings), size);
    assertThat(Files.readAllLines(Path.of("expected/MD5SUMS")))
        .contains(digest + "  mandelbrot-" + size + ".pbm");
  }

  @Test
  void iteratesOnlyASmallPartOfALargePicture() {
    int size = 16000;
    AtomicInteger cells = new AtomicInteger();
    Survey survey = new Survey(size, listening(size, strip -> cells.addAndGet(strip.count)));
    for (int first = 0; first < size / 2; first += 64) {
      survey.of(first, first + 64);
    }
    assertThat(64 * cells.get() / (size * (size / 2.0))).isBetween(0.028, 0.08);
  }
}
