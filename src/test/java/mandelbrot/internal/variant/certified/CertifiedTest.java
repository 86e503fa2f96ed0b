package mandelbrot.internal.variant.certified;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import mandelbrot.Contract;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.verify.Verifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CertifiedTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 20_000, Long.MAX_VALUE})
  void thePictureDoesNotDependOnHowMuchIsMirrored(long budget) throws IOException {
    for (int size : new int[] {1023, 1024, 1025, 1400}) {
      assertThat(Contract.of(new Certified(size, Settings.defaults().withThreads(3), budget), size))
          .isEqualTo(Contract.reference(size));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {7000, 14000, 16000, 32000})
  void matchesTheStoredDigestsOfLargePictures(int size) throws IOException {
    assertStoredDigest(size, Settings.defaults());
  }

  @ParameterizedTest
  @CsvSource({"32000, true, vector", "32000, false, array", "4000, true, array"})
  void takesTheVectorKernelOnlyWhereItPaysAndIsAllowed(int size, boolean simd, String kernel)
      throws IOException {
    ByteArrayOutputStream told = new ByteArrayOutputStream();
    assertStoredDigest(
        size,
        new Settings(
            1, simd ? Source.all() : Set.of(), 0, 0, new Log(new PrintStream(told, true, UTF_8))));
    assertThat(told.toString(UTF_8)).contains("chose the " + kernel + " kernel");
  }

  private static void assertStoredDigest(int size, Settings settings) throws IOException {
    String digest = Verifier.digestOf(new Certified(size, settings), size);
    assertThat(Files.readAllLines(Path.of("expected/MD5SUMS")))
        .contains(digest + "  mandelbrot-" + size + ".pbm");
  }

  @Test
  void iteratesOnlyASmallPartOfALargePicture() {
    int size = 16000;
    Survey survey = new Survey(size, Plane.realParts(size), 8);
    long undecided = 0;
    for (int first = 0; first < size / 2; first += 64) {
      for (Strip strip : survey.of(first, first + 64)) {
        undecided += 64L * strip.undecided().length;
      }
    }
    assertThat(undecided / (size * (size / 2.0))).isBetween(0.028, 0.08);
  }
}
