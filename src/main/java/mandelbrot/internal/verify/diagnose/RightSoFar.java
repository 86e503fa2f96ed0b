package mandelbrot.internal.verify.diagnose;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput;

/** Tells whether an output is the start of the right file, byte for byte, and no more. */
final class RightSoFar {
  /** Ends the reference's render, since the answer is known. */
  private static final class AnsweredException extends IOException {
    private final boolean right;

    AnsweredException(boolean right) {
      this.right = right;
    }
  }

  private RightSoFar() {}

  static boolean is(CapturedOutput output, Renderer reference) throws IOException {
    int size = output.size();
    if (size == 0
        || output.length() == 0
        || output.length() >= Pbm.fileBytes(size)
        || output.refused()) {
      return false;
    }
    InputStream written = output.replay(0);
    try {
      reference.renderPbm(size, right -> compare(written, right));
      return false;
    } catch (AnsweredException answer) {
      return answer.right;
    }
  }

  private static void compare(InputStream written, ByteBuffer right) throws IOException {
    byte[] expected = new byte[right.remaining()];
    right.get(expected);
    byte[] got = written.readNBytes(expected.length);
    int differsAt = Arrays.mismatch(got, expected);
    if (differsAt >= 0) {
      throw new AnsweredException(differsAt == got.length);
    }
  }
}
