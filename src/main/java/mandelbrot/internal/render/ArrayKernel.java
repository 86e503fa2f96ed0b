package mandelbrot.internal.render;

import java.util.Arrays;
import mandelbrot.internal.image.Plane;

/**
 * SIMD without the Vector API: one step for many pixels, in a loop so plain that the JIT vectorises
 * it by itself.
 *
 * <p>Every step goes through memory, so it is slower than a kernel that keeps orbits in registers.
 * But it needs no module and is compiled within milliseconds, which makes it the best kernel for
 * the first fraction of a second.
 */
public final class ArrayKernel implements RowKernel {
  /** Three arrays of this length fit in a 32 KB first-level cache. */
  private static final int CHUNK = 1024;

  private final double[] cr = new double[CHUNK];
  private final double[] zr = new double[CHUNK];
  private final double[] zi = new double[CHUNK];

  @Override
  public void iterate(double[] points, int bytes, double ci, byte[] out, int offset) {
    for (int done = 0; done < bytes; done += CHUNK / 8) {
      int count = Math.min(CHUNK, 8 * (bytes - done));
      System.arraycopy(points, 8 * done, cr, 0, count);
      System.arraycopy(points, 8 * done, zr, 0, count);
      Arrays.fill(zi, 0, count, ci);
      // Looks for survivors at steps 4, 8, 16 and 32 only.
      for (int step = 1; step < Plane.STEPS; step++) {
        if (step >= 4 && (step & (step - 1)) == 0 && !anyInside(count)) {
          break;
        }
        step(cr, zr, zi, ci, count);
      }
      pack(count / 8, out, offset + done);
    }
  }

  private static void step(double[] cr, double[] zr, double[] zi, double ci, int count) {
    for (int k = 0; k < count; k++) {
      double r = zr[k];
      double i = zi[k];
      zr[k] = (r * r - i * i) + cr[k];
      zi[k] = (r + r) * i + ci;
    }
  }

  private boolean anyInside(int count) {
    for (int k = 0; k < count; k++) {
      if (zr[k] * zr[k] + zi[k] * zi[k] <= 4.0) {
        return true;
      }
    }
    return false;
  }

  private void pack(int bytes, byte[] out, int offset) {
    int bits = 0;
    for (int k = 0; k < 8 * bytes; k++) {
      bits = bits << 1 | (zr[k] * zr[k] + zi[k] * zi[k] <= 4.0 ? 1 : 0);
      out[offset + (k >> 3)] = (byte) bits;
    }
  }
}
