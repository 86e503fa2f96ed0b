package mandelbrot.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the end of a program's output, and notices a flood. */
public final class OutputTail {
  private final byte[] tail;
  private final long limit;
  private long total;

  /** Keeps so many bytes. More than {@code limit} in all are a flood. */
  public OutputTail(int kept, long limit) {
    tail = new byte[kept];
    this.limit = limit;
  }

  /** Reads until the stream ends or floods. */
  public void drain(InputStream output) throws IOException {
    byte[] buffer = new byte[16 * 1024];
    for (int count; !isFlooded() && (count = output.read(buffer)) >= 0; ) {
      append(buffer, count);
    }
  }

  private synchronized void append(byte[] bytes, int count) {
    int fresh = Math.min(count, tail.length);
    System.arraycopy(tail, fresh, tail, 0, tail.length - fresh);
    System.arraycopy(bytes, count - fresh, tail, tail.length - fresh, fresh);
    total += count;
  }

  synchronized boolean isFlooded() {
    return total > limit;
  }

  public synchronized String text() {
    int length = (int) Math.min(total, tail.length);
    return new String(tail, tail.length - length, length, UTF_8);
  }

  /** The last {@code count} lines of a text that are not blank. */
  public static Stream<String> lastLines(String text, int count) {
    List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
    return lines.stream().skip(Math.max(0, lines.size() - count));
  }
}
