package mandelbrot.internal.image;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;

/** Sends bytes to a stream. */
public final class StreamSink implements Sink {
  /** The JDK copies each write to native memory; pieces of this size stay in the cache. */
  private static final int PIECE = 64 * 1024;

  private final OutputStream out;

  /** The stream is neither flushed nor closed. */
  public StreamSink(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    if (!bytes.hasArray()) {
      // For a file or a pipe this is its own channel, which takes native memory without a copy.
      WritableByteChannel channel = Channels.newChannel(out);
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
      return;
    }
    for (int at = bytes.position(); at < bytes.limit(); at += PIECE) {
      out.write(bytes.array(), bytes.arrayOffset() + at, Math.min(PIECE, bytes.limit() - at));
    }
  }
}
