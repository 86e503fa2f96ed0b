package mandelbrot.internal.process;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * A program's output, whose reader can be abandoned if it blocks.
 *
 * <p>Nothing can interrupt a read from a pipe, and a process out of our reach may hold the pipe
 * open for ever. So the reader has a thread of its own, which is left behind if it is stuck here.
 */
final class StdoutPipe extends FilterInputStream {
  // More than a pipe can hold, so only another process's bytes are ever cut off.
  private static final long LATE_BYTES = 8 << 20;

  private boolean programEnded;
  private long lateBytes;
  private boolean waiting;
  private boolean abandoned;
  private boolean atEnd;

  StdoutPipe(InputStream pipe) {
    super(pipe);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    return startWaiting() ? stopWaiting(in.read(bytes, offset, length)) : -1;
  }

  private synchronized boolean startWaiting() {
    atEnd |= lateBytes > LATE_BYTES;
    waiting = !atEnd;
    return waiting;
  }

  private synchronized int stopWaiting(int count) throws IOException {
    waiting = false;
    if (abandoned) {
      throw new IOException("the program's run is over");
    }
    atEnd = count < 0;
    lateBytes += programEnded ? count : 0;
    return count;
  }

  /** From now on, only what is already on its way is read. */
  synchronized void programEnded() {
    programEnded = true;
  }

  /** Whether the reader is waiting for bytes at this moment. */
  synchronized boolean isWaiting() {
    return waiting;
  }

  /** If the reader is waiting, sees to it that it gets nothing more, and returns true. */
  synchronized boolean abandon() {
    abandoned = waiting;
    atEnd |= abandoned;
    return abandoned;
  }

  /** Whether the reader has had all that there was. */
  synchronized boolean wasReadToEnd() {
    return atEnd;
  }
}
