package mandelbrot.internal.verify.diagnose;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput.Hashing;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CapturedOutputTest {
  private static final int SIZE = 2000;

  @TempDir Path directory;

  /** A right header, and then enough runs of white, black and other bytes to need a file. */
  private static byte[] runs() {
    Random random = new Random(3);
    StringBuilder runs = new StringBuilder("P4\n2000 2000\n");
    while (runs.length() < 500_000) {
      runs.append(
          String.valueOf("\0\377\1x".charAt(random.nextInt(4))).repeat(random.nextInt(150)));
    }
    return runs.toString().getBytes(ISO_8859_1);
  }

  private static CapturedOutput capture(byte[] bytes, Hashing hashing, Path directory)
      throws IOException {
    CapturedOutput output = new CapturedOutput(SIZE, hashing, directory);
    Random random = new Random(3);
    for (int from = 0, count; from < bytes.length; from += count) {
      count = Math.min(bytes.length - from, random.nextInt(3000));
      output.write(ByteBuffer.wrap(bytes, from, count));
    }
    return output;
  }

  @ParameterizedTest
  @EnumSource
  void itHashesAndGivesBackWhatItTook(Hashing hashing) throws IOException {
    byte[] bytes = runs();
    try (CapturedOutput output = capture(bytes, hashing, directory)) {
      assertThat(output.digest()).isEqualTo(DigestUtils.md5Hex(bytes));
      assertThat(output.replay(0).readAllBytes()).isEqualTo(bytes);
      assertThat(output.whyNoCopy()).isEmpty();
    }
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @EnumSource
  void aCopyThatFailsMidwayLeavesTheDigestRight(Hashing hashing) throws IOException {
    byte[] bytes = runs();
    try (CapturedOutput output = capture(bytes, hashing, directory.resolve("absent"))) {
      assertThat(output.digest()).isEqualTo(DigestUtils.md5Hex(bytes));
      assertThatThrownBy(() -> output.replay(0)).hasMessageContaining("absent");
    }
  }
}
