package mandelbrot.internal.render.variant.simd;

import static mandelbrot.internal.render.JitHint.Compiler.AWAIT_OPTIMISING;
import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import java.util.Arrays;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.JitHint;

/**
 * SIMD without the Vector API: loops over many pixels, so plain that the JIT vectorises them by
 * itself. It does so only for a short, counted loop with no branch, whose passes are independent.
 */
public final class ArrayTile extends Tile {
  /** The JIT's loop starts and ends with a few scalar passes, which a large tile makes up for. */
  private static final int WIDTH = 32;

  // In one array at constant distances, the JIT can see that the parts do not overlap. The gap
  // keeps them from being 4 KB apart, which makes a processor mistake loads for earlier stores.
  private static final int PART = ROWS * WIDTH + 40;
  private static final int ZR = 0, ZI = PART, CR = 2 * PART, CI = 3 * PART;

  /** Each part has a value for every pixel, row by row. */
  private final double[] state = new double[4 * PART];

  /** For a picture with those {@link Plane#realParts}. */
  public ArrayTile(double[] realParts) {
    super(realParts, WIDTH);
  }

  @Override
  public Tile copy() {
    return new ArrayTile(realParts);
  }

  @Override
  @JitHint(QUICK)
  boolean iterateTile(double[] cr, double[] ci, long[] bits) {
    for (int row = 0; row < ci.length; row++) {
      System.arraycopy(cr, 0, state, CR + row * WIDTH, WIDTH);
      if (state[CI + row * WIDTH] != ci[row]) {
        Arrays.fill(state, CI + row * WIDTH, CI + (row + 1) * WIDTH, ci[row]);
      }
    }
    int pixels = ci.length * WIDTH;
    stepFromC(state, pixels);
    for (int step = 2, escaped = 0; step < Plane.STEPS; step += 2) {
      escaped = skipEscaped(state, escaped, pixels);
      if (escaped == pixels) {
        return false;
      }
      stepTwice(state, pixels);
    }
    square(state, pixels);
    for (int row = 0; row < ci.length; row++) {
      bits[row] = inside(state, ZR + row * WIDTH, WIDTH);
    }
    return true;
  }

  /**
   * The first pixel, at or after {@code from}, that has not escaped; {@code pixels} if all have. An
   * orbit that has escaped never returns, so earlier pixels need no second test.
   */
  private static int skipEscaped(double[] state, int from, int pixels) {
    for (int k = from; k < pixels; k++) {
      if (state[ZR + k] * state[ZR + k] + state[ZI + k] * state[ZI + k] <= 4.0) {
        return k;
      }
    }
    return pixels;
  }

  @JitHint(AWAIT_OPTIMISING)
  private static void stepFromC(double[] state, int pixels) {
    for (int k = 0; k < pixels; k++) {
      double cr = state[CR + k], ci = state[CI + k];
      state[ZR + k] = (cr * cr - ci * ci) + cr;
      state[ZI + k] = 2 * (cr * ci) + ci;
    }
  }

  /**
   * Two steps share their loads and stores; three would be too long. The first gives -zr, which
   * changes no digit. Were c added in both, the JIT could pair one pixel's first step with the next
   * pixel's second, and would then give up.
   */
  @JitHint(AWAIT_OPTIMISING)
  private static void stepTwice(double[] state, int pixels) {
    for (int k = 0; k < pixels; k++) {
      double r = state[ZR + k], i = state[ZI + k], cr = state[CR + k], ci = state[CI + k];
      double minusR = (i * i - r * r) - cr;
      i = FUSE ? Math.fma(r * i, 2, ci) : 2 * (r * i) + ci;
      state[ZR + k] = (minusR * minusR - i * i) + cr;
      state[ZI + k] = FUSE ? Math.fma(minusR * i, -2, ci) : ci - 2 * (minusR * i);
    }
  }

  /** Puts |z|^2 in the place of zr. */
  private static void square(double[] state, int pixels) {
    for (int k = 0; k < pixels; k++) {
      state[ZR + k] = state[ZR + k] * state[ZR + k] + state[ZI + k] * state[ZI + k];
    }
  }
}
