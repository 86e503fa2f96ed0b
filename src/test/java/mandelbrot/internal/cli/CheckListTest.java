package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import mandelbrot.Contract;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.process.Outcome.Ending;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.FakeProgram;
import mandelbrot.internal.verify.Repeats;
import mandelbrot.internal.verify.Verifier;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckListTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Terminal terminal =
      new Terminal(InputStream.nullInputStream(), new StreamSink(out), System.err, any -> false);

  @TempDir Path directory;

  /** The right picture, with those bits of its last byte flipped. */
  private static Check check(int size, int flipped) throws IOException {
    byte[] file = Contract.reference(size);
    file[file.length - 1] ^= (byte) flipped;
    return check(file);
  }

  private static Check check(byte[] file) throws IOException {
    return new Verifier(Digests.bundled(), Source.all())
        .file(new ByteArrayInputStream(file), List.of());
  }

  private String repeated(int exitCode, Integer... flips) throws IOException {
    out.reset();
    CheckList checks = new CheckList(terminal, null, flips.length);
    Iterator<Integer> next = List.of(flips).iterator();
    checks.check("mine", List.of(64), size -> check(size, next.next()));
    assertThat(checks.conclude()).isEqualTo(exitCode);
    return out.toString(UTF_8);
  }

  @Test
  void repeatsTellHowManyWereWrongAndWhetherAlike() throws IOException {
    assertThat(repeated(0, 0, 0, 0)).contains("All 3 runs were right");
    assertThat(repeated(1, 1, 1))
        .contains("All 2 runs were wrong, in the same way")
        .doesNotContain("race");
    assertThat(repeated(1, 0, 0, 1, 0)).contains("1 of 4 runs was wrong", "run 3", "x=63", "race");
    assertThat(repeated(1, 0, 2, 2)).contains("2 of 3 runs were wrong, in the same way", "race");
    assertThat(repeated(1, 1, 2, 1)).contains("3 of 3 runs were wrong, in 2 different ways");
    assertThat(repeated(0, 0)).doesNotContain("runs");
  }

  private List<String> lines(List<Integer> sizes, Repeats.Attempt<IOException> attempt)
      throws IOException {
    out.reset();
    CheckList checks = new CheckList(terminal, null, 1);
    checks.check("mine", sizes, attempt);
    checks.conclude();
    return out.toString(UTF_8).lines().map(line -> line.replaceAll(" +", " ").strip()).toList();
  }

  private static Check ended(int size, Ending ending, int status) throws IOException {
    return new FakeProgram(InputStream.nullInputStream(), "", ending, status).check(size);
  }

  @Test
  void sizesWithOneFaultShareOneLine() throws IOException {
    assertThat(lines(List.of(65, 66, 67, 68), size -> check(size, size == 67 ? 0x80 : 1)))
        .containsOnlyOnce("FAILED mine N=66, 68 wrong output, as at N=65")
        .contains("FAILED mine N=67 wrong output")
        .endsWith("FAILED: 0 ok, 4 failed, 0 skipped")
        .filteredOn(line -> line.contains("must be 0"))
        .hasSize(1);
    assertThat(lines(List.of(1, 7, 8), size -> ended(size, Ending.EXITED, 3)))
        .containsExactly(
            "FAILED mine N=1 crashed",
            "The program ended with exit status 3.",
            "FAILED mine N=7, 8 crashed, as at N=1",
            "FAILED: 0 ok, 3 failed, 0 skipped");
  }

  @Test
  void twoFaultsWithOneSymptomAreEachToldInFull() throws IOException {
    List<String> lines =
        lines(
            List.of(13, 200),
            size ->
                check(
                    ArrayUtils.addAll(
                        Contract.reference(size),
                        (size == 13 ? "\n" : "took 3 s").getBytes(UTF_8))));
    assertThat(String.join("\n", lines)).contains("\"\\n\"", "took 3 s").doesNotContain("as at");
  }

  @Test
  void aFileMustHaveOneOfTheSizesThatAreAskedFor() throws IOException {
    Verifier verifier = new Verifier(Digests.bundled(), Source.all());
    for (List<Integer> sizes : List.of(List.of(200), List.of(200, 8), List.of(200, 13))) {
      assertThat(verifier.file(new ByteArrayInputStream(Contract.reference(13)), sizes).passed())
          .isEqualTo(sizes.contains(13));
    }
  }

  @Test
  void whatAProgramSaysAtEachSizeIsKept() throws IOException {
    assertThat(lines(List.of(7, 8), size -> new FakeProgram("hello", "at " + size).check(size)))
        .containsSubsequence("stderr: at 7", "stderr: at 8", "The output is wrong as at N=7.")
        .containsOnlyOnce("The output is text, not a picture.");
  }

  @Test
  void sizesAboveATimeoutAreSkippedInOneLine() throws IOException {
    assertThat(
            lines(
                List.of(13, 200, 8, 1001),
                size -> size == 8 ? check(size, 0) : ended(size, Ending.TIMED_OUT, 0)))
        .hasSize(5)
        .endsWith(
            "skipped mine N=200, 1001, since it timed out at N=13",
            "FAILED: 1 ok, 1 failed, 2 skipped");
  }

  @Test
  void aCauseIsNotPrintedBeforeALaterSizeCanRefuteIt() throws IOException {
    // Summed coordinates make the pixel c = -i white at N = 200, and would at N = 196 too.
    byte[] file = Contract.reference(200);
    file[Pbm.header(200).length + 150 / 8] ^= (byte) Pbm.bit(150);
    assertThat(lines(List.of(200), size -> check(file))).anyMatch(line -> line.contains("summed"));
    assertThat(lines(List.of(200, 196), size -> size == 200 ? check(file) : check(size, 0)))
        .anyMatch(line -> line.contains("x=150, y=0"))
        .noneMatch(line -> line.contains("summed"));
  }

  @Test
  void anInterruptedRunStillPrintsItsFailures() {
    assertThatThrownBy(
            () ->
                lines(
                    List.of(65, 66),
                    size -> {
                      if (size == 66) {
                        throw new CancellationException();
                      }
                      return check(size, 1);
                    }))
        .isInstanceOf(CancellationException.class);
    assertThat(out.toString(UTF_8)).contains("N=65", "Padding bits");
  }

  @Test
  void severalProgramsEndWithALineEachAndThenTheVerdict() throws IOException {
    CheckList checks = new CheckList(terminal, null, 1);
    checks.add("mine", check(64, 0));
    checks.add("mine", check(65, 1));
    checks.add("mine", check(66, 1));
    checks.add("yours", check(64, 0));
    checks.skip("cuda", "no GPU", false);
    checks.conclude();
    assertThat(out.toString(UTF_8).lines().toList())
        .endsWith(
            "mine   wrong output at N=65, 66; right at 1 size",
            "yours  right at 1 size",
            "cuda   not run",
            "FAILED: 2 ok, 2 failed, 1 skipped");
    assertThat(repeated(0, 0).lines()).hasSize(2);
  }

  @Test
  void pixelsThatWereNotComparedAreNotSaidToAgree() throws IOException {
    CheckList checks = new CheckList(terminal, directory.resolve("diff.png"), 1);
    checks.add("mine", check(65, 1));
    checks.conclude();
    assertThat(out.toString(UTF_8)).contains("No differing pixels");
    out.reset();
    checks.add("mine", check(new byte[0]));
    checks.conclude();
    assertThat(out.toString(UTF_8)).contains("was not written").doesNotContain("No differing");
  }
}
