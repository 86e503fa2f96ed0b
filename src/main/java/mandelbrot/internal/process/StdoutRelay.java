package mandelbrot.internal.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A program's output, as a stream that is sure to end soon after the program does.
 *
 * <p>Nothing can interrupt a read from a pipe, and a process out of our reach may hold the pipe
 * open for ever. So a thread that can be abandoned reads it, and passes the bytes on.
 */
final class StdoutRelay extends InputStream {
  private static final int CHUNK_BYTES = 128 * 1024;
  private static final int QUEUED_CHUNKS = 2;
  private static final int POLL_MILLIS = 20;
  private static final long LATE_NANOS = 1_000_000_000;
  // More than a pipe and the queue can hold, so only another process's bytes are ever cut off.
  private static final long LATE_BYTES = 8 << 20;

  private final BlockingQueue<ByteBuffer> chunks = new ArrayBlockingQueue<>(QUEUED_CHUNKS);
  private volatile boolean programEnded;
  private volatile @Nullable IOException failure;

  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private long lateNanos;
  private long lateBytes;
  private boolean atEnd;

  /** Passes the pipe's bytes on, until it ends or this thread is interrupted. */
  void pump(InputStream pipe) throws InterruptedException {
    // Reused in turn, as garbage would grow the heap: one being read, one being filled, the queue.
    byte[][] buffers = new byte[QUEUED_CHUNKS + 2][CHUNK_BYTES];
    try (pipe) {
      int turn = 0;
      for (int count = pipe.read(buffers[turn]); count > 0; count = pipe.read(buffers[turn])) {
        chunks.put(ByteBuffer.wrap(buffers[turn], 0, count));
        turn = (turn + 1) % buffers.length;
      }
    } catch (IOException e) {
      failure = e;
    }
    chunks.put(ByteBuffer.allocate(0));
  }

  /** From now on, only what is already on its way is waited for. */
  void programEnded() {
    programEnded = true;
  }

  /** Whether a read has reported the end. */
  boolean wasReadToEnd() {
    return atEnd;
  }

  @Override
  public int read() throws IOException {
    return fill() ? chunk.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length == 0) {
      return 0;
    }
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, chunk.remaining());
    chunk.get(bytes, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    if (!chunk.hasRemaining() && !atEnd) {
      try {
        chunk = nextChunk();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted while reading a program's output");
      }
      atEnd = !chunk.hasRemaining();
    }
    IOException cause = failure;
    if (atEnd && cause != null) {
      throw new IOException("cannot read the program's output: " + cause.getMessage(), cause);
    }
    return !atEnd;
  }

  private ByteBuffer nextChunk() throws InterruptedException {
    while (lateNanos < LATE_NANOS && lateBytes < LATE_BYTES) {
      boolean late = programEnded;
      long start = System.nanoTime();
      ByteBuffer next = chunks.poll(POLL_MILLIS, MILLISECONDS);
      if (late) {
        lateNanos += System.nanoTime() - start;
        lateBytes += next == null ? 0 : next.remaining();
      }
      if (next != null) {
        return next;
      }
    }
    return ByteBuffer.allocate(0);
  }
}
