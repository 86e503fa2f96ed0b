package mandelbrot.internal.verify;

import java.nio.ByteBuffer;
import java.util.Set;
import java.util.stream.IntStream;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Variant;

/**
 * The contract once more, for sizes that have no stored digest. It shares no code with any variant,
 * not even coordinates or the scheduler, since a fault in shared code would agree with itself.
 */
final class ReferenceLoop implements Variant {
  /** Rows that are computed in parallel before they are written. */
  private static final int BATCH = 64;

  @Override
  public String label() {
    return "the reference loop";
  }

  @Override
  public Set<Source> needs() {
    return Set.of();
  }

  @Override
  public Renderer open(int size, Settings settings) {
    return raster -> {
      for (int top = 0; top < size; top += BATCH) {
        IntStream rows = IntStream.range(top, Math.min(size, top + BATCH));
        for (byte[] row :
            (settings.threads() > 1 ? rows.parallel() : rows)
                .mapToObj(y -> row(y, size))
                .toList()) {
          raster.write(ByteBuffer.wrap(row));
        }
      }
    };
  }

  private static byte[] row(int y, int size) {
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
