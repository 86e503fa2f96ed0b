package mandelbrot.internal.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Sends bytes to a stream, which it neither flushes nor closes. */
public final class StreamSink implements Sink {
  private final OutputStream out;
  private final byte[] piece = new byte[64 * 1024];

  /** The stream never sees a variant's own buffers. */
  public StreamSink(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      int count = Math.min(piece.length, bytes.remaining());
      bytes.get(piece, 0, count);
      out.write(piece, 0, count);
    }
  }
}
