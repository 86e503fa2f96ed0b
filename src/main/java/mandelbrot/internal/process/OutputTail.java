package mandelbrot.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/** Keeps the end of a program's standard error, and notices a flood. */
final class OutputTail {
  private static final int KEPT_BYTES = 2048;
  private static final long LIMIT_BYTES = (long) Outcome.STDERR_LIMIT_MEGABYTES << 20;

  private final byte[] tail = new byte[KEPT_BYTES];
  private long total;

  /** Reads until the stream ends or floods. */
  void drain(InputStream stderr) throws IOException {
    byte[] buffer = new byte[16 * 1024];
    while (!isFlooded()) {
      int count = stderr.read(buffer);
      if (count < 0) {
        return;
      }
      append(buffer, count);
    }
  }

  private synchronized void append(byte[] bytes, int count) {
    int fresh = Math.min(count, KEPT_BYTES);
    System.arraycopy(tail, fresh, tail, 0, KEPT_BYTES - fresh);
    System.arraycopy(bytes, count - fresh, tail, KEPT_BYTES - fresh, fresh);
    total += count;
  }

  synchronized boolean isFlooded() {
    return total > LIMIT_BYTES;
  }

  synchronized String text() {
    int length = (int) Math.min(total, KEPT_BYTES);
    return new String(tail, KEPT_BYTES - length, length, UTF_8);
  }
}
