package mandelbrot.internal.output;

import java.io.IOException;
import java.nio.ByteBuffer;
import mandelbrot.internal.contract.Pbm;

/** A sink that takes a raster in pieces of any length and looks at it row by row. */
public abstract class RowSink implements Sink {
  private final byte[] row;
  private int filled;
  private int y;

  protected RowSink(int size) {
    row = new byte[Pbm.rowBytes(size)];
  }

  /** Takes row {@code y}, and may overwrite it. */
  protected abstract void row(int y, byte[] bits) throws IOException;

  @Override
  public final void write(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      int count = Math.min(bytes.remaining(), row.length - filled);
      bytes.get(row, filled, count);
      filled += count;
      if (filled == row.length) {
        filled = 0;
        row(y++, row);
      }
    }
  }
}
