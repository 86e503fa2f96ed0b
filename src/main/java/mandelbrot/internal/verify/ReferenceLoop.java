package mandelbrot.internal.verify;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.Renderer;

/**
 * The contract once more, for sizes that have no stored digest. It shares no code with any variant,
 * not even coordinates or the scheduler, since a fault in shared code would agree with itself.
 */
record ReferenceLoop(int size, int threads) implements Renderer {
  /** Rows that are computed in parallel before they are written. */
  private static final int BATCH = 64;

  @Override
  public void render(Sink raster) throws IOException {
    for (int top = 0; top < size; top += BATCH) {
      IntStream rows = IntStream.range(top, Math.min(size, top + BATCH));
      for (byte[] row : (threads > 1 ? rows.parallel() : rows).mapToObj(this::row).toList()) {
        raster.write(ByteBuffer.wrap(row));
      }
    }
  }

  private byte[] row(int y) {
    byte[] row = new byte[(size + 7) / 8];
    for (int x = 0; x < size; x++) {
      if (staysInside(2.0 * x / size - 1.5, 2.0 * y / size - 1.0)) {
        row[x / 8] |= (byte) (0x80 >> (x % 8));
      }
    }
    return row;
  }

  private static boolean staysInside(double cr, double ci) {
    double zr = 0;
    double zi = 0;
    for (int step = 1; step <= 50; step++) {
      double nextZr = (zr * zr - zi * zi) + cr;
      zi = (2.0 * zr) * zi + ci;
      zr = nextZr;
      if (zr * zr + zi * zi > 4.0) {
        return false;
      }
    }
    return true;
  }
}
