package mandelbrot.internal.variant.certified;

import mandelbrot.internal.image.Plane;
import mandelbrot.internal.render.RowKernel;

/**
 * SIMD without the Vector API: one step for many pixels, in a loop so plain that the JIT vectorises
 * it by itself. It is the slower kernel, but needs no module and no warm-up to speak of.
 *
 * <p>It never stops early, which would be ruinous for a whole picture. But here all pixels lie
 * along the set's boundary, where the average one needs two thirds of the steps anyway.
 */
final class ArrayKernel implements RowKernel {
  /** Three times this many doubles fit in a 32 KB first-level cache. */
  private static final int CHUNK = 1024;

  // Where each part of the state starts. In one array, all parts are aligned once one is; and the
  // gaps keep them from being 4 KB apart, which makes a processor mistake loads for earlier stores.
  private static final int ZR = 0;
  private static final int ZI = ZR + CHUNK + 40;
  private static final int CR = ZI + CHUNK + 40;

  private static final long FOUR = Double.doubleToLongBits(4.0);

  private final double[] state = new double[CR + CHUNK];
  private final double[] ciChunk = new double[CHUNK];

  @Override
  public void iterate(double[] cr, int bytes, double ci, byte[] out, int offset) {
    // Fills by doubling: unlike Arrays.fill, arraycopy is fast without waiting for the JIT.
    ciChunk[0] = ci;
    for (int filled = 1; filled < CHUNK; filled *= 2) {
      System.arraycopy(ciChunk, 0, ciChunk, filled, filled);
    }
    for (int done = 0; done < bytes; done += CHUNK / 8) {
      int count = Math.min(CHUNK, 8 * (bytes - done));
      System.arraycopy(cr, 8 * done, state, CR, count);
      System.arraycopy(cr, 8 * done, state, ZR, count);
      System.arraycopy(ciChunk, 0, state, ZI, count);
      finish(ci, count, out, offset + done);
    }
  }

  private void finish(double ci, int count, byte[] out, int offset) {
    for (int step = 1; step < Plane.STEPS; step++) {
      step(state, ci, count);
    }
    for (int k = 0; k < count; k += 8) {
      out[offset + k / 8] = pack(state, k);
    }
  }

  private static void step(double[] state, double ci, int count) {
    for (int k = 0; k < count; k++) {
      double r = state[ZR + k];
      double i = state[ZI + k];
      double cr = state[CR + k];
      double p = r * i;
      state[ZR + k] = (r * r - i * i) + cr;
      state[ZI + k] = p + p + ci;
    }
  }

  private static byte pack(double[] state, int first) {
    long bits = 0;
    for (int k = first; k < first + 8; k++) {
      double square = state[ZR + k] * state[ZR + k] + state[ZI + k] * state[ZI + k];
      // This is square <= 4.0 without a branch, which the boundary would keep mispredicting. Less
      // their sign, doubles are ordered as their bits are, and NaN comes last.
      long magnitude = Double.doubleToRawLongBits(square) & Long.MAX_VALUE;
      bits = bits << 1 | (magnitude - FOUR - 1) >>> 63;
    }
    return (byte) bits;
  }
}
