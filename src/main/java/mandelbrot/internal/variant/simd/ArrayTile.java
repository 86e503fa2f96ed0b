package mandelbrot.internal.variant.simd;

/**
 * SIMD without the Vector API: one step for many pixels, in a loop so plain that the JIT vectorises
 * it by itself. It does so only for a short, counted loop with no branch, whose passes are
 * independent. Even a second step in the same loop is too much.
 */
final class ArrayTile extends Tile {
  /** The JIT's loop starts and ends with a few scalar passes, which a wide tile makes up for. */
  private static final int WIDTH = 32;

  // In one array at constant distances, the JIT can see that the parts do not overlap. The gap
  // keeps them from being 4 KB apart, which makes a processor mistake loads for earlier stores.
  private static final int PART = MAX_ROWS * WIDTH + 40;
  private static final int ZI = PART, CI = 2 * PART, CR = 3 * PART;

  ArrayTile() {
    super(WIDTH, PART);
  }

  @Override
  void advance(double[] cr, int x, int from, int to) {
    if (from == 1) {
      for (int k = 0; k < pixels; k += WIDTH) {
        System.arraycopy(cr, x, state, CR + k, WIDTH);
      }
      System.arraycopy(state, CR, state, 0, pixels);
      System.arraycopy(state, CI, state, ZI, pixels);
    }
    for (int step = from; step < to; step++) {
      step(state, pixels);
    }
  }

  private static void step(double[] state, int pixels) {
    for (int k = 0; k < pixels; k++) {
      double r = state[k], i = state[ZI + k], cr = state[CR + k], ci = state[CI + k];
      double p = r * i;
      state[k] = (r * r - i * i) + cr;
      state[ZI + k] = p + p + ci;
    }
  }
}
