package mandelbrot.internal.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import mandelbrot.Contract;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckListTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Terminal terminal =
      new Terminal(InputStream.nullInputStream(), new StreamSink(out), System.err, false, false);

  @TempDir Path directory;

  /** The right picture, with those bits of its last byte flipped. */
  private static Check check(int size, int flipped) throws IOException {
    byte[] file = Contract.reference(size);
    file[file.length - 1] ^= (byte) flipped;
    return check(file);
  }

  private static Check check(byte[] file) throws IOException {
    return new Verifier(Digests.bundled(), Source.all())
        .file(new ByteArrayInputStream(file), OptionalInt.empty());
  }

  private String repeated(int exitCode, Integer... flips) throws IOException {
    out.reset();
    CheckList checks = new CheckList(terminal, null, flips.length);
    Iterator<Integer> next = List.of(flips).iterator();
    checks.repeat("mine", () -> check(64, next.next()));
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

  @Test
  void aFindingIsExplainedOnceForEachProgram() throws IOException {
    CheckList checks = new CheckList(terminal, null, 1);
    checks.add("mine", check(65, 1));
    checks.add("mine", check(66, 1));
    checks.add("mine", check(67, 0x81));
    assertThat(out.toString(UTF_8))
        .containsOnlyOnce("must be 0")
        .contains("As at N=65. That is the low 6 bits", "Padding bits are set, as at N=65", "x=64");
    out.reset();
    checks.add("yours", check(66, 1));
    assertThat(out.toString(UTF_8)).contains("must be 0");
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
