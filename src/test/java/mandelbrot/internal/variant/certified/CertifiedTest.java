package mandelbrot.internal.variant.certified;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mandelbrot.Contract;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.verify.Verifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CertifiedTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 20_000, Long.MAX_VALUE})
  void thePictureDoesNotDependOnHowMuchIsMirrored(long budget) throws IOException {
    for (int size : new int[] {1023, 1024, 1025, 1400}) {
      assertThat(Contract.of(new Certified(size, 3, budget), size))
          .isEqualTo(Contract.reference(size));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {7000, 14000, 16000, 32000})
  void matchesTheStoredDigestsOfLargePictures(int size) throws IOException {
    String line = Verifier.digestOf(new Certified(size, 2), size) + "  mandelbrot-" + size + ".pbm";
    assertThat(Files.readAllLines(Path.of("expected/MD5SUMS"))).contains(line);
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
