package mandelbrot.internal.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import mandelbrot.internal.text.UsageException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DigestsTest {
  private static final String AT_13 = "6d391f779a3662f7c28fa199e7bad56e";
  private static final String AT_200 = "cc65e64bd553ed18896de1dfe7fae3e5";
  private static final String LIST =
      AT_13 + "  mandelbrot-13.pbm\r\nMD5 (mandelbrot-200.pbm) = " + AT_200 + "\r\n";

  private static Digests read(byte[] list) throws IOException {
    Path file = Files.createTempFile("digests", ".md5");
    try {
      return Digests.read(Files.write(file, list));
    } finally {
      Files.delete(file);
    }
  }

  private static Digests read(String list) throws IOException {
    return read(list.getBytes(ISO_8859_1));
  }

  @Test
  void theBundledListHasTheGamesDigests() {
    Digests bundled = Digests.bundled();
    assertThat(bundled.sizes()).contains(1, 13, 196, 160000);
    assertThat(bundled.find(200)).contains(AT_200);
    assertThat(bundled.find(16000)).contains("8c2ed8883de64eccd3154ac612021fe8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@  mandelbrot-200.pbm\n",
        "@ *mandelbrot-200.pbm\n",
        "@ mandelbrot-200.pbm\n",
        "@\tmandelbrot-200.pbm\n",
        "@  mandelbrot-200.pbm",
        "@  mandelbrot-200.pbm\r\n",
        "# mine\n\n  \n  @  mandelbrot-200.pbm  \n\n",
        "@  my out/mandelbrot-200.pbm\n",
        "@ *C:\\out\\mandelbrot-200.pbm\n",
        "\\@  out\\\\mandelbrot-200.pbm\n",
        "MD5 (mandelbrot-200.pbm) = @\n",
        "MD5 (./out (2)/mandelbrot-200.pbm) = @\n",
        "MD5(mandelbrot-200.pbm)= @\n",
        "@  a/mandelbrot-200.pbm\n@  b/mandelbrot-200.pbm\n"
      })
  void everyFormOfLineGivesTheSameDigestInEitherCase(String form) throws IOException {
    for (String digest : new String[] {AT_200, AT_200.toUpperCase(Locale.ROOT)}) {
      Digests digests = read(form.replace("@", digest));
      assertThat(digests.sizes()).containsExactly(200);
      assertThat(digests.find(200)).contains(AT_200);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void everyEncodingIsReadWithOrWithoutAByteOrderMark(String charset) throws IOException {
    for (String mark : new String[] {"", "\uFEFF"}) {
      Digests digests = read((mark + LIST).getBytes(charset));
      assertThat(digests.sizes()).containsExactly(13, 200);
      assertThat(digests.find(13)).contains(AT_13);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@",
        "@0  mandelbrot-7.pbm",
        "abc  mandelbrot-7.pbm",
        "@  out.pbm",
        "@  my-mandelbrot-7.pbm",
        "@  mandelbrot-0.pbm",
        "@  mandelbrot-1000001.pbm",
        "@  mandelbrot-99999999999999999999.pbm",
        "SHA1 (mandelbrot-7.pbm) = @"
      })
  void aMalformedLineIsAnErrorWithItsNumber(String line) {
    assertThatThrownBy(() -> read(LIST + "\n" + line.replace("@", AT_13)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(".md5, line 4: ");
  }

  @Test
  void twoDigestsForOneSizeMustAgree() {
    assertThatThrownBy(() -> read(LIST + AT_13 + "  x/mandelbrot-200.pbm"))
        .hasMessageEndingWith("line 3: the digest for N=200 disagrees with line 2");
  }

  @Test
  void anEmptyHugeOrMissingListIsAnError() {
    assertThatThrownBy(() -> read("")).hasMessageEndingWith("holds no digests");
    assertThatThrownBy(() -> read("# soon\n")).hasMessageEndingWith("holds no digests");
    assertThatThrownBy(() -> read(new byte[9 << 20])).hasMessageContaining("larger than 8 MB");
    assertThatThrownBy(() -> Digests.read(Path.of("absent.md5")))
        .hasMessage("cannot read absent.md5: no such file or directory");
  }

  @AddLifecycleHook(Exhaustive.class)
  @Property(tries = 200, seed = "3")
  void aDamagedListGivesDigestsOrAPrintableError(@ForAll long seed) throws IOException {
    try {
      Digests digests = read(Mutations.of(LIST, seed));
      assertThat(digests.sizes())
          .isNotEmpty()
          .allMatch(size -> digests.find(size).orElseThrow().matches("[0-9a-f]{32}"));
    } catch (UsageException e) {
      assertThat(e.getMessage()).matches("\\P{Cc}*(, line \\d+: \\P{Cc}+| holds no digests)");
    }
  }
}
