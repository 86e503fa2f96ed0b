package mandelbrot.internal.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static mandelbrot.internal.verify.PbmStrings.causes;
import static mandelbrot.internal.verify.PbmStrings.check;
import static mandelbrot.internal.verify.PbmStrings.header;
import static mandelbrot.internal.verify.PbmStrings.raster;
import static mandelbrot.internal.verify.PbmStrings.right;
import static mandelbrot.internal.verify.PbmStrings.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import mandelbrot.internal.contract.Pbm;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LengthFaultsTest {
  private static String eachRow(int size, UnaryOperator<String> change) {
    StringBuilder file = new StringBuilder(header(size));
    String raster = raster(size);
    for (int at = 0; at < raster.length(); at += Pbm.rowBytes(size)) {
      file.append(change.apply(raster.substring(at, at + Pbm.rowBytes(size))));
    }
    return file.toString();
  }

  private static void assertOnly(String file, String cause, int size) throws IOException {
    Check check = check(file);
    assertThat(causes(check))
        .filteredOn(c -> !c.contains("same picture"))
        .singleElement()
        .asString()
        .contains(cause);
    assertThat(text(check)).contains("must have " + Pbm.rasterBytes(size));
  }

  /** At a multiple of 8, a byte in each row is as much as 8 whole rows. */
  @AddLifecycleHook(Exhaustive.class)
  @Property(tries = 8, seed = "15")
  void aByteInEachRowIsToldFromWholeRows(
      @ForAll @IntRange(min = 8, max = 25) int bytes, @ForAll boolean padded) throws IOException {
    int size = 8 * bytes + (padded ? 3 : 0);
    String right = right(size);
    int eightRows = 8 * Pbm.rowBytes(size);
    assertOnly(eachRow(size, row -> row.substring(0, row.length() - 1)), "a byte short", size);
    assertOnly(eachRow(size, row -> row + "\n"), "a byte too long", size);
    assertOnly(right + "\0".repeat(eightRows), "long by whole rows", size);
    assertThat(text(check(right.substring(0, right.length() - eightRows))))
        .contains("stops early", "It has " + (size - 8) + " rows instead of " + size);
  }

  @Test
  void missingRowsAreToldFromMissingBytes() throws IOException {
    String wrong = PbmStrings.flip(right(301), 301, 5, 5);
    assertThat(text(check(wrong.substring(0, wrong.length() - 5 * 38))))
        .contains("short by whole rows");
    assertThat(text(check(wrong.substring(0, 4096)))).contains("cut short").doesNotContain("Flush");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 13, 200, 1001})
  void everyStartOfTheRightFileIsToldThatItStopsEarly(int size) throws IOException {
    String right = right(size);
    int header = header(size).length();
    for (int length :
        List.of(1, header - 1, header, (header + right.length()) / 2, right.length() - 1)) {
      assertThat(causes(new FakeProgram(right.substring(0, length), "").check(size)))
          .singleElement()
          .asString()
          .contains("right as far as the output goes", "Flush");
    }
  }

  @Test
  void butNotOneWhoseLastPartOfARowIsWrong() throws IOException {
    assertThat(text(check(right(200).substring(0, 4095) + "\1"))).doesNotContain("is right as far");
  }

  @Test
  void anOutputThatEndsWhereABufferWouldIsToldWhere() throws IOException {
    assertThat(check(right(200).substring(0, 4096)).sentences())
        .containsExactly(
            "Every byte is right as far as the output goes, but it stops early. Flush it before the"
                + " program exits, and see that every row is written by then.",
            "The raster has 4085 bytes and must have 5000, which makes 5011 with the header."
                + " It ends in row 163.");
  }

  @Test
  void otherRowLengthsAreNamedWhenThePixelsBearThemOut() throws IOException {
    assertOnly(eachRow(203, row -> row + "\0\0"), "2 bytes too long", 203);
    String joined = eachRow(203, row -> row + "\n");
    assertOnly(joined.substring(0, joined.length() - 1), "a byte too long", 203);
    byte[] bits = new byte[(203 * 203 + 7) / 8];
    for (int i = 0; i < 203 * 203; i++) {
      bits[i / 8] |= (byte) (PbmStrings.isBlack(i % 203, i / 203, 203) ? Pbm.bit(i) : 0);
    }
    assertOnly(header(203) + new String(bits, ISO_8859_1), "not padded", 203);
  }

  @Test
  void bytesBetweenTheHeaderAndTheRasterAreQuoted() throws IOException {
    assertThat(check(header(200) + "255\n" + raster(200)).sentences())
        .containsExactly(
            "The raster must follow the header at once.", "Between them are 4 bytes: \"255\\n\".");
  }

  @Test
  void bytesLostMidwayAreNotBlamedOnTheEndOrOnPixels() throws IOException {
    assertOnly(eachRow(1001, row -> row.substring(0, 8)), "may not line up", 1001);
    assertOnly(
        eachRow(200, row -> row.substring(0, row.indexOf(0) < 0 ? 25 : row.indexOf(0))),
        "shorter than one row",
        200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"row 100 done", "P4\n200 200"})
  void textAmongThePixelsIsQuoted(String stray) throws IOException {
    String file = new StringBuilder(right(200)).insert(1011, stray).toString();
    assertThat(text(check(file)))
        .contains("text among the pixels", stray.replace("\n", "\\n"))
        .doesNotContain("end of the output");
  }
}
