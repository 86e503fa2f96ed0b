package mandelbrot.internal.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static mandelbrot.internal.verify.PbmStrings.check;
import static mandelbrot.internal.verify.PbmStrings.flip;
import static mandelbrot.internal.verify.PbmStrings.raster;
import static mandelbrot.internal.verify.PbmStrings.right;
import static mandelbrot.internal.verify.PbmStrings.stream;
import static mandelbrot.internal.verify.PbmStrings.text;
import static mandelbrot.internal.verify.PbmStrings.verifier;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.imageio.ImageIO;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Outcome.Ending;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.verify.Check.Verdict;
import mandelbrot.internal.verify.diagnose.Diagnosis;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class VerifierTest {
  private static final String AT_200 = "cc65e64bd553ed18896de1dfe7fae3e5";

  @TempDir Path directory;

  private record Dummy(Renderer renderer) implements Variant {
    @Override
    public String label() {
      return "dummy";
    }

    @Override
    public Set<Source> needs() {
      return Set.of();
    }

    @Override
    public Renderer open(int size, Settings settings) throws UnavailableException {
      if (size == 1) {
        throw new UnavailableException("too small", "Ask for more");
      }
      return renderer;
    }
  }

  private static Check variant(int size, Renderer renderer)
      throws UnavailableException, IOException {
    return verifier().variant(new Dummy(renderer), size, Settings.using(Source.all()));
  }

  private static Check program(int size, InputStream stdout, Ending ending, int status)
      throws IOException {
    return new FakeProgram(stdout, "oh \033no\n", ending, status).check(size);
  }

  private Check against(String digest, String file) throws IOException {
    Path list = Files.writeString(directory.resolve("my.md5"), digest + "  mandelbrot-200.pbm");
    return new Verifier(Digests.read(list), Source.all()).file(stream(file), List.of());
  }

  @Test
  void aRightVariantPassesAgainstTheStoredDigest() throws UnavailableException, IOException {
    Check check = verifier().variant(Registry.UNROLLED_DOUBLES, 200, Settings.using(Source.all()));
    assertThat(check)
        .isEqualTo(
            new Check(
                200, Verdict.RIGHT, "ok", AT_200, "stored digest", List.of(), Diagnosis.NONE));
    assertThat(check.passed()).isTrue();
  }

  @Test
  void aSizeWithoutADigestIsCheckedAgainstThePlainLoop() throws IOException {
    Check check = check(right(77));
    assertThat(check.passed()).isTrue();
    assertThat(check.source()).isEqualTo("the plain reference loop (no stored digest)");
    assertThat(check(flip(right(77), 77, 1, 1)).passed()).isFalse();
    assertThat(verifier().expectedDigest(77)).isEqualTo(DigestUtils.md5Hex(stream(right(77))));
  }

  @Test
  void aWrongVariantFails() throws UnavailableException, IOException {
    byte[] raster = raster(200).getBytes(ISO_8859_1);
    raster[25] ^= 1;
    Check check = variant(200, sink -> sink.write(ByteBuffer.wrap(raster)));
    assertThat(check.passed()).isFalse();
    assertThat(check.status()).isEqualTo("wrong output");
    assertThat(text(check)).contains("x=7, y=1");
  }

  @Test
  void aVariantThatThrowsFailsAndOneThatCannotRunSaysSo() throws UnavailableException, IOException {
    Renderer broken =
        sink -> {
          throw new IllegalStateException("no rows today");
        };
    assertThat(variant(200, broken).status()).isEqualTo("failed");
    assertThat(text(variant(200, broken))).contains("no rows today");
    assertThatThrownBy(() -> variant(1, broken)).isInstanceOf(UnavailableException.class);
  }

  @Test
  void aVariantThatNeverEndsIsStopped() throws UnavailableException, IOException {
    Renderer endless =
        sink -> {
          while (true) {
            sink.write(ByteBuffer.allocate(1000));
          }
        };
    assertThat(text(variant(200, endless))).contains("It has at least");
  }

  @Test
  void theEndOfStderrComesFirstWhenAProgramExitsWithZero() throws IOException {
    String trace =
        "Exception in thread \"worker\" java.lang.Error: oops\n"
            + "\tat Main.row(Main.java:9)\n".repeat(7);
    Check check = new FakeProgram(right(200).substring(0, 4096), trace).check(200);
    assertThat(check.sentences().get(0)).contains("standard error");
    assertThat(check.sentences().get(1)).startsWith("stderr: ").endsWith("Error: oops");
    assertThat(text(check))
        .containsOnlyOnce("oops")
        .contains("Main.java:9", "stops early")
        .doesNotContain("race");
    assertThat(new FakeProgram(right(200), trace).check(200).sentences()).isEmpty();
  }

  @Test
  void aProgramPassesOnItsBytesAndWithItsTime() throws IOException {
    Verifier.Run run =
        verifier().program(new FakeProgram(right(1001), ""), FakeProgram.LAUNCH, 1001);
    assertThat(run.check().passed()).isTrue();
    assertThat(run.usage().wallSeconds()).isEqualTo(1.5);
    assertThat(run.whyHashed()).isEmpty();
    assertThat(text(program(200, stream(""), Ending.EXITED, 0))).contains("empty");
  }

  @Test
  void aProgramGetsTheDigestAndTheDiagnosisThatItsFileWould() throws IOException {
    String wrong = flip(right(1001), 1001, 5, 900);
    for (String output : List.of(wrong, wrong.substring(0, 70_000))) {
      Check check = new FakeProgram(output, "").check(1001);
      assertThat(check.digest()).isEqualTo(DigestUtils.md5Hex(stream(output)));
      assertThat(check.sentences()).isNotEmpty().isEqualTo(check(output).sentences());
    }
  }

  @Test
  void aProgramsOutputIsHashedOnlyAfterItHasEnded() throws IOException {
    FakeProgram program = new FakeProgram(right(1000), "");
    try (CountingMd5 md5 = new CountingMd5()) {
      Supervisor watched =
          (launch, reader) -> {
            Outcome outcome = program.run(launch, reader);
            assertThat(md5.bytes()).as("hashed while it ran").isZero();
            return outcome;
          };
      assertThat(verifier().program(watched, FakeProgram.LAUNCH, 1000).check().passed()).isTrue();
      assertThat(md5.bytes()).isEqualTo(right(1000).length());
    }
  }

  @Test
  void endlessOutputAfterTheRightPictureIsRefused() throws IOException {
    InputStream endless = new InfiniteCircularInputStream(new byte[] {'y'});
    InputStream stdout = new SequenceInputStream(stream(right(1001)), endless);
    assertThat(text(program(1001, stdout, Ending.STOPPED_BY_READER, 0)))
        .contains("It is followed by at least");
  }

  @ParameterizedTest
  @CsvSource({
    "EXITED, 3, crashed, exit status 3",
    "KILLED, 11, killed, SIGSEGV",
    "TIMED_OUT, 0, timed out, after 5 s",
    "NOT_STARTED, 127, not found, ./mine",
    "FLOODED_STDERR, 0, flooded stderr, to stderr"
  })
  void aProgramThatEndsBadlyFailsEvenWithTheRightBytes(
      Ending ending, int status, String summary, String detail) throws IOException {
    Check check = program(200, stream(right(200)), ending, status);
    assertThat(check.status()).isEqualTo(summary);
    assertThat(check.verdict() == Verdict.TIMED_OUT).isEqualTo(ending == Ending.TIMED_OUT);
    assertThat(text(check)).contains(detail, "oh \\x1bno", "It wrote 5011 bytes");
  }

  @ParameterizedTest
  @CsvSource({
    "1000000, '', is text",
    "1000000, 'P4 #', has no width",
    "1000000, 'P4 2000000 2000000 ', outside the limits",
    "1000000, 'P1 1000000 1000000 ', other than 0 and 1",
    "1000000, '\377\376', UTF-16",
    "13, 'P4 1000000 1000000 ', Asked for 13",
    "200, 'P4 200 200 ', text in place of the raster"
  })
  void anEndlessProgramIsRefusedEarly(int size, String start, String finding) throws IOException {
    InputStream endless = new InfiniteCircularInputStream(new byte[] {'y'});
    BoundedInputStream counted =
        BoundedInputStream.builder()
            .setInputStream(new SequenceInputStream(stream(start), endless))
            .setMaxCount(10_000_000)
            .get();
    Check check = program(size, counted, Ending.STOPPED_BY_READER, 0);
    assertThat(check.status()).isEqualTo("wrong output");
    assertThat(text(check)).contains(finding);
    assertThat(counted.getCount()).isLessThan(300_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 300_000})
  void aShortFileThatClaimsAHugeSizeIsNotRenderedInFull(int bytes) throws IOException {
    Check check = check("P4\n1000000 1000000\n" + "\0".repeat(bytes));
    assertThat(text(check)).contains("has " + bytes + " byte", "must have 125000000000");
  }

  @Test
  void aUsersListDecidesAndIsBlamedWhenTheOutputIsRight() throws IOException {
    assertThat(against(AT_200, right(200)).passed()).isTrue();
    assertThat(against(AT_200, right(200)).source()).endsWith("my.md5");
    Check wrongList = against("0".repeat(32), right(200));
    assertThat(wrongList.passed()).isFalse();
    assertThat(text(wrongList)).contains("my.md5 is wrong", AT_200);
    assertThat(text(against("b824dffc8980089e4fe9f8e95ff460e5", right(200))))
        .contains("the raster without its header");
  }

  @Test
  void withoutASpoolTheVerdictStands() throws UnavailableException, IOException {
    Verifier verifier =
        new Verifier(
            Digests.bundled(), ReferencePicture.using(Source.all()), directory.resolve("absent"));
    ByteArrayOutputStream picture = new ByteArrayOutputStream();
    Registry.CERTIFIED.write(4000, Settings.using(Source.all()), new StreamSink(picture));
    String right = picture.toString(ISO_8859_1);
    Verifier.Run run = verifier.program(new FakeProgram(right, ""), FakeProgram.LAUNCH, 4000);
    assertThat(run.check().passed()).isTrue();
    assertThat(run.whyHashed().orElseThrow()).contains("absent");
    Check check = verifier.file(stream(flip(right, 4000, 5, 900)), List.of());
    assertThat(check.status()).isEqualTo("wrong output");
    assertThat(text(check)).contains("not compared", "absent: no such file or directory");
    assertThat(check.diagnosis().diff()).isEmpty();
  }

  @Test
  void aLargePictureIsDiagnosedWithAnySourcesAndLeavesNoFile() throws IOException {
    String file = flip(right(2001), 2001, 2000, 1999);
    for (Set<Source> sources : List.of(Source.all(), Set.<Source>of())) {
      Verifier verifier =
          new Verifier(Digests.bundled(), ReferencePicture.using(sources), directory);
      assertThat(text(verifier.file(stream(file), List.of())))
          .contains("1 pixel of 4004001", "x=2000, y=1999");
      assertThat(directory).isEmptyDirectory();
    }
  }

  @Test
  void anOutputThatAgreesWithAFaultyReferenceIsHeldAgainstThePlainLoop() throws IOException {
    String file = flip(right(2001), 2001, 2000, 1999);
    byte[] raster = file.substring(PbmStrings.header(2001).length()).getBytes(ISO_8859_1);
    Variant faulty = new Dummy(sink -> sink.write(ByteBuffer.wrap(raster)));
    ReferencePicture reference =
        new ReferencePicture(Optional.of(faulty), Settings.using(Source.all()));
    Verifier verifier = new Verifier(Digests.bundled(), reference, directory);
    assertThat(text(verifier.file(stream(file), List.of()))).contains("x=2000, y=1999");
  }

  @Test
  void theReferenceKeepsToTheSourcesAndSharesNoKernelWithAVariant() {
    ReferencePicture scalar = ReferencePicture.using(Set.of(Source.SHORTCUTS));
    assertThat(scalar.settings().allows(Source.SIMD)).isFalse();
    assertThat(scalar.settings().threads()).isOne();
    assertThat(ReferencePicture.using(Set.of(Source.THREADS)).fast())
        .contains(Registry.UNROLLED_DOUBLES);

    ReferencePicture any = ReferencePicture.using(Source.all());
    assertThat(any.independentOf(Registry.VECTOR).fast()).contains(Registry.UNROLLED_DOUBLES);
    assertThat(any.independentOf(Registry.UNROLLED_DOUBLES)).isEqualTo(any.plain());
    assertThat(any.independentOf(new Dummy(sink -> {}))).isEqualTo(any.plain());
  }

  @Test
  void oneWrongPixelIsRedAndRingedOnAGreySet() throws IOException {
    byte[] png = check(flip(right(2001), 2001, 202, 402)).diagnosis().diff().orElseThrow().png();
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(image.getWidth()).isEqualTo(1040);
    assertThat(image.getRGB(120, 220)).as("the pixel").isEqualTo(0xffe00000);
    assertThat(image.getRGB(121, 220)).as("beside it").isEqualTo(0xffffffff);
    assertThat(image.getRGB(134, 220)).as("the ring").isEqualTo(0xffe00000);
    assertThat(image.getRGB(770, 520)).as("c = 0").isEqualTo(0xffb4b4b4);
  }
}
