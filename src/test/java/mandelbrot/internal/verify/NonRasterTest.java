package mandelbrot.internal.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.verify.PbmStrings.causes;
import static mandelbrot.internal.verify.PbmStrings.check;
import static mandelbrot.internal.verify.PbmStrings.header;
import static mandelbrot.internal.verify.PbmStrings.isBlack;
import static mandelbrot.internal.verify.PbmStrings.mapBytes;
import static mandelbrot.internal.verify.PbmStrings.raster;
import static mandelbrot.internal.verify.PbmStrings.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NonRasterTest {
  private static String eachPixel(int size, String white, String black, String lineEnd) {
    StringBuilder file = new StringBuilder(header(size));
    for (int y = 0; y < size; y++) {
      for (int x = 0; x < size; x++) {
        file.append(isBlack(x, y, size) ? black : white);
      }
      file.append(lineEnd);
    }
    return file.toString();
  }

  private static void assertOnly(String file, String cause) throws IOException {
    assertThat(causes(check(file))).singleElement().asString().contains(cause);
  }

  /** At 1001 such an output is too long to be read to its end. */
  @ParameterizedTest
  @ValueSource(ints = {200, 1001})
  void wholeBytesForEachPixelAreNamed(int size) throws IOException {
    assertOnly(eachPixel(size, "0", "1", ""), "a character for each pixel");
    assertOnly(eachPixel(size, " ", "#", "\n"), "a character for each pixel");
    assertOnly(eachPixel(size, "0 ", "1 ", "\r\n"), "2 characters for each pixel");
    assertOnly(eachPixel(size, "\0", "\1", ""), "a byte for each pixel");
    assertOnly(eachPixel(size, "\377\377\377", "\0\0\0", ""), "3 bytes for each pixel");
  }

  @Test
  void eightCopiesOfTheRasterAreNotAByteForEachPixel() throws IOException {
    assertThat(text(check(header(200) + raster(200).repeat(8))))
        .contains("1600 rows")
        .doesNotContain("each pixel");
  }

  @ParameterizedTest
  @CsvSource({
    "b824dffc8980089e4fe9f8e95ff460e5, right digest of the raster",
    "CC65E64BD553ED18896DE1DFE7FAE3E5, right digest of the whole file",
    "0123456789abcdef0123456789abcdef, neither"
  })
  void aPrintedDigestIsQuotedAndJudged(String digest, String verdict) throws IOException {
    for (String header : List.of(header(200), "")) {
      assertThat(text(new FakeProgram(header + digest + "\n", "").check(200)))
          .contains("MD5", '"' + digest + '"', verdict)
          .doesNotContain("rows", "race");
    }
  }

  @Test
  void textIsQuotedWithTheWayToWriteBytes() throws IOException {
    assertThat(text(check(header(200) + "0, 0, -1, ".repeat(900))))
        .contains("text in place of the raster", "\"0, 0, -1, ", "binary stream")
        .doesNotContain("pixels");
  }

  @Test
  void aRasterThatWentThroughACharsetIsNamed() throws IOException {
    assertOnly(header(200) + mapBytes(raster(200), b -> b > 127 ? '?' : b), "question marks");
    String replaced = new String(raster(2001).getBytes(ISO_8859_1), UTF_8);
    assertOnly(header(2001) + new String(replaced.getBytes(UTF_8), ISO_8859_1), "encoded as UTF-8");
  }
}
