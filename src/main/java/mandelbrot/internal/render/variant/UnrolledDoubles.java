package mandelbrot.internal.render.variant;

import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.Kernel;

/**
 * Several independent pixels at once, in scalar doubles.
 *
 * <p>A step is a multiplication, a subtraction and an addition in a row, and the next step needs
 * its result, so with one pixel the processor mostly waits. Four orbits side by side fill the gaps.
 *
 * <p>Testing for escape would cost half as much again, so it is done only now and then. That is
 * safe because an orbit past 2 never returns. It overflows to infinity and then NaN, which is why
 * the test must be {@code <= 4.0}: that is false for both.
 */
final class UnrolledDoubles implements Kernel {
  /** Most white pixels have escaped by z(8), and seven such strides lead from z(1) to z(50). */
  private static final int STRIDE = 7;

  private final double[] cr;

  UnrolledDoubles(int size) {
    cr = Plane.realParts(size);
  }

  @Override
  public Kernel copy() {
    return this;
  }

  @Override
  public void iterate(double[] ci, byte[] out) {
    for (int row = 0; row < ci.length; row++) {
      iterateRow(ci[row], out, row * (cr.length / 8));
    }
  }

  private void iterateRow(double ci, byte[] out, int offset) {
    int right = 0;
    for (int x = 0; x < cr.length; x += 8) {
      // Next to a black pixel the early tests would be wasted, so go straight to the last step.
      int stride = right == 0 ? STRIDE : Plane.STEPS - 1;
      int left = fourPixels(cr, x, ci, stride);
      right = fourPixels(cr, x + 4, ci, stride);
      out[offset + x / 8] = (byte) (left << 4 | right);
    }
  }

  private static int fourPixels(double[] cr, int x, double ci, int stride) {
    double c0 = cr[x], c1 = cr[x + 1], c2 = cr[x + 2], c3 = cr[x + 3];
    double r0 = c0, r1 = c1, r2 = c2, r3 = c3;
    double i0 = ci, i1 = ci, i2 = ci, i3 = ci;
    int inside = 0b1111;
    for (int step = 1; step < Plane.STEPS && inside != 0; step += stride) {
      for (int k = 0; k < stride; k++) {
        double p0 = 2.0 * r0 * i0, p1 = 2.0 * r1 * i1, p2 = 2.0 * r2 * i2, p3 = 2.0 * r3 * i3;
        r0 = (r0 * r0 - i0 * i0) + c0;
        r1 = (r1 * r1 - i1 * i1) + c1;
        r2 = (r2 * r2 - i2 * i2) + c2;
        r3 = (r3 * r3 - i3 * i3) + c3;
        i0 = p0 + ci;
        i1 = p1 + ci;
        i2 = p2 + ci;
        i3 = p3 + ci;
      }
      inside = bit(r0, i0) << 3 | bit(r1, i1) << 2 | bit(r2, i2) << 1 | bit(r3, i3);
    }
    return inside;
  }

  private static int bit(double zr, double zi) {
    // The abs changes no square. It stops the JIT from sharing these squares with the next step's,
    // which would keep eight more values alive through the loop and run out of registers.
    double r = Math.abs(zr);
    double i = Math.abs(zi);
    return r * r + i * i <= 4.0 ? 1 : 0;
  }
}
