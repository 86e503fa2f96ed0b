package mandelbrot.internal.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.verify.PbmStrings.check;
import static mandelbrot.internal.verify.PbmStrings.flip;
import static mandelbrot.internal.verify.PbmStrings.header;
import static mandelbrot.internal.verify.PbmStrings.isBlack;
import static mandelbrot.internal.verify.PbmStrings.mapBytes;
import static mandelbrot.internal.verify.PbmStrings.plain;
import static mandelbrot.internal.verify.PbmStrings.raster;
import static mandelbrot.internal.verify.PbmStrings.right;
import static mandelbrot.internal.verify.PbmStrings.stream;
import static mandelbrot.internal.verify.PbmStrings.text;
import static mandelbrot.internal.verify.PbmStrings.verifier;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.findings.Phrases;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosisTest {
  private static final String SAME = "It is the same picture";

  /** Each finding contains its text, whose parts a | divides, and there is no other finding. */
  private static Check assertFindings(String file, String... texts) throws IOException {
    Check check = check(file);
    assertThat(check.status()).isEqualTo("wrong output");
    assertThat(check.diagnosis().findings()).hasSameSizeAs(texts);
    for (int i = 0; i < texts.length; i++) {
      Finding found = check.diagnosis().findings().get(i);
      assertThat(found.explanation() + found.details()).contains(texts[i].split("\\|"));
    }
    return check;
  }

  private static String reciprocal(int size, boolean padding) {
    double step = 2.0 / size;
    return header(size)
        + raster(size, (x, y) -> x < size ? Plane.isBlack(x * step - 1.5, y * step - 1) : padding);
  }

  @Test
  void wrongPixelsAreCountedAndLocated() throws IOException {
    assertFindings(
        flip(flip(right(200), 200, 150, 100), 200, 0, 25),
        "2 pixels of 40000 differ.|x=0, y=25 (c = -1.5 - 0.75i) is black and should be white"
            + "|x=150, y=100 (c = 0.0 + 0.0i) is white and should be black");
  }

  @Test
  void onlyTheFirstFewOfManyAreListed() throws IOException {
    Check check = check(header(64) + raster(64, (x, y) -> y == x ^ isBlack(x, y, 64)));
    assertThat(check.diagnosis().findings().get(0).details())
        .hasSize(6)
        .startsWith("64 pixels of 4096 differ, within x = 0 to 63 and y = 0 to 63.");
  }

  @Test
  void theReciprocalFormIsNamedWithTheFormulaToUse() throws IOException {
    assertThat(text(check(reciprocal(196, true))))
        .contains("2.0/N is rounded first", "Use (2.0*x)/N - 1.5", "x=147, y=0", "Padding bits");
    assertThat(text(check(flip(reciprocal(196, false), 196, 9, 9)))).doesNotContain("2.0/N");
  }

  @Test
  void paddingBitsLeaveTheSamePicture() throws IOException {
    String file = header(13) + raster(13, (x, y) -> x >= 13 || isBlack(x, y, 13));
    Check check = assertFindings(file, SAME, "must be 0|the low 3 bits, in 13 rows");
    assertThat(check.diagnosis().diff().orElseThrow().isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void anotherSizeIsNamed(int got) throws IOException {
    assertThat(text(verifier().file(stream(right(got)), List.of(13))))
        .contains("Do not round", "Asked for 13 by 13 and got " + got + " by " + got);
  }

  @ParameterizedTest
  @ValueSource(strings = {"P4 13 13 ", "P4\n13\n13\n", "P4\t\t013  13\r"})
  void anotherSpellingOfTheHeaderIsTheSamePicture(String header) throws IOException {
    assertFindings(header + raster(13), SAME, "Write exactly \"P4\\n13 13\\n\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"P4\n# a\n8 8\n", "P4\n8 8#c\n", "P4\n8#c\n8\n", "P4#a#b\r8 8#\r"})
  void aCommentEndsANumberAsItDoesForNetpbm(String header) throws IOException {
    assertFindings(header + raster(8), SAME, "no comment");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r"})
  void aRasterMayStartWithAByteThatLooksLikeWhitespace(String delimiter) throws IOException {
    String file = "P4\n64 64" + delimiter + "\n" + raster(64).substring(1);
    assertThat(text(check(file)))
        .contains("2 pixels of", "x=4, y=0")
        .doesNotContain("short", "CRLF");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "\r\n"})
  void plainPbmIsReadWithOrWithoutSpaces(String separator) throws IOException {
    assertFindings(plain(300, separator), SAME, "plain PBM (P1)");
  }

  @Test
  void faultsInPlainPbmAreFoundToo() throws IOException {
    assertFindings("P1 2 2 0 0 1 x", "P1", "other than 0 and 1|row 1 stands \"x\"");
    assertFindings("P1 2 2 0 0 1", "P1", "has 3 of its 4 pixels");
    assertFindings(plain(13, "") + "bye", SAME, "P1", "followed by 3 bytes");
    assertFindings(plain(13, "").replaceFirst("\n0", "\n1"), "P1", "1 pixel of|x=0, y=0");
  }

  @ParameterizedTest
  @ValueSource(ints = {13, 200, 601})
  void swappedColoursAndReversedBitsAreNamed(int size) throws IOException {
    String swapped = raster(size, (x, y) -> x < size && !isBlack(x, y, size));
    assertFindings(header(size) + swapped, "Black and white are swapped");
    assertFindings(header(size) + reversed(raster(size)), "bit order is reversed");
    assertFindings(header(size) + reversed(swapped), "swapped", "bit order is reversed");
  }

  private static String reversed(String raster) {
    return mapBytes(raster, b -> Integer.reverse(b) >>> 24);
  }

  @Test
  void aSecondFaultIsFoundBehindTheFirst() throws IOException {
    String file = flip(header(200) + mapBytes(raster(200), b -> ~b), 200, 3, 4);
    assertFindings(file, "swapped", "1 pixel of|x=3, y=4");
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 13})
  void aLastByteThatWasNotShiftedIsNamed(int size) throws IOException {
    int whole = size / 8 * 8;
    int shift = 8 - size % 8;
    String raster =
        raster(
            size,
            (x, y) ->
                x < whole
                    ? isBlack(x, y, size)
                    : x >= whole + shift && isBlack(x - shift, y, size));
    assertFindings(header(size) + raster, "not shifted left");
  }

  @Test
  void crlfIsNamedAndUndone() throws IOException {
    String file = right(1001);
    assertThat(raster(1001)).contains("\n");
    assertFindings(file.replace("\n", "\r\n"), SAME, "text mode");
    assertFindings("P4\r\n1001 1001\r\n" + raster(1001), SAME, "CRLF");
    assertFindings(flip(file, 1001, 0, 900).replace("\n", "\r\n"), "CRLF", "1 pixel|x=0, y=900");
  }

  @Test
  void textEncodingsAreNamed() throws IOException {
    String utf16 = new String(("\uFEFF" + right(200)).getBytes(UTF_16LE), ISO_8859_1);
    assertFindings(utf16, "UTF-16, as it does with > in Windows PowerShell");
    assertFindings(new String(right(200).getBytes(UTF_8), ISO_8859_1), "encoded as UTF-8");
  }

  @Test
  void strayTextIsQuotedWithoutItsControlCharacters() throws IOException {
    assertFindings(
        "\033[1mP4 next\n" + right(200) + "done\7\n",
        SAME,
        "follows 12 bytes of other text: \"\\x1b[1mP4 next\\n\"",
        "followed by 6 bytes: \"done\\x07\\n\"");
  }

  @Test
  void aMissingHeaderIsNamed() throws IOException {
    assertFindings("", "empty|standard output|flush|writes a file|>&2 && cat FILE");
    assertThat(text(verifier().file(stream(raster(200)), List.of(200))))
        .contains("as long as the raster alone");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<? echo \"P4\\n$n $n\\n\"; ?>", "<? // a P4 bitmap", "Wrote out.pbm"})
  void textIsCalledTextAndNoMore(String text) throws IOException {
    assertThat(new FakeProgram(text, "").check(200).sentences())
        .containsExactly(
            "The output is text, not a picture.", "It starts with " + Phrases.quote(text) + ".");
  }

  @Test
  void aHeaderThatWasFlushedLastIsNotTakenForAMessage() throws IOException {
    assertFindings(raster(200) + header(200), "header comes after pixels|byte 5000");
    assertThat(text(check("\0\13" + right(200))))
        .contains("2 bytes of other data")
        .doesNotContain("messages");
  }

  @Test
  void aHeaderFormattedForALocaleIsQuotedWithTheRule() throws IOException {
    assertFindings("P4\n1,001 1,001\n", "no locale's format|1,001");
  }

  @Test
  void aBadHeaderIsNamedAndGivesNoSize() throws IOException {
    assertFindings("P4\n13 ", "has no height");
    assertFindings("P4\n-13 13\n", "has no width");
    assertFindings("P4\n13x13\n", "whitespace byte after the width");
    assertFindings("P4\n0 0\n", "outside the limits");
    assertFindings("P4\n8 99999999999999999999\n", "height outside the limits of 1 to 1000000");
    assertFindings("P5\n13 13\n255\n", "a P5 image");
    assertThat(assertFindings("P4\n8 1\n\0", "8 by 1, but the picture must be square").size())
        .isZero();
  }

  @AddLifecycleHook(Exhaustive.class)
  @Property(tries = 500, seed = "3")
  void aDamagedFileFailsWithPrintableReasons(
      @ForAll @IntRange(min = 1, max = 24) int size, @ForAll boolean p1, @ForAll long seed)
      throws IOException {
    String file = Mutations.of(p1 ? plain(size, " ") : right(size), seed);
    List<Integer> asked = seed % 2 == 0 ? List.of(size) : List.of();
    Check check = verifier().file(stream(file), asked);
    boolean intact = check.size() > 0 && check.size() < 100 && file.equals(right(check.size()));
    assertThat(check.passed()).isEqualTo(intact);
    assertThat(check.sentences().isEmpty()).isEqualTo(intact);
    assertThat(check.sentences()).allMatch(s -> s.matches("\\P{Cc}+") && !s.contains("at fault"));
  }

  @AddLifecycleHook(Exhaustive.class)
  @Property(tries = 60, seed = "3")
  void anyOnePixelIsLocated(
      @ForAll @IntRange(min = 2, max = 70) int size, @ForAll @IntRange(max = 4900) int pixel)
      throws IOException {
    int x = pixel % size;
    int y = pixel / size % size;
    assertThat(text(check(flip(right(size), size, x, y))))
        .contains("1 pixel of", "x=" + x + ", y=" + y + " ");
  }
}
