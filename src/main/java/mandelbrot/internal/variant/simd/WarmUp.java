package mandelbrot.internal.variant.simd;

import java.util.Arrays;
import java.util.Optional;

/**
 * Calls {@link VectorTile} until it is seen to run as vector code, or clearly never will.
 *
 * <p>The JIT compiles a method after some number of calls, however short they are, so these calls
 * are on a made-up tile of two rows. They take every branch: C2 leaves out one that was never
 * taken, and would have to compile the method again when the picture took it.
 */
final class WarmUp {
  /** A count rather than a time, so that a slow machine gets as far as a fast one. */
  private static final int MOST_ROUNDS = 200_000;

  /** Reading the JVM's settings takes a while, so that waits until there is cause for doubt. */
  private static final long DOUBT_NANOS = 300_000_000;

  private static final int BLACK = 0, WHITE = Tile.LINE;

  private final Tile tile = new VectorTile();
  private final double[] cr = new double[2 * Tile.LINE];

  WarmUp() {
    tile.pixels = 2 * Tile.LINE;
    Arrays.fill(cr, WHITE, cr.length, 4.0);
  }

  /** Why the tile's vectors are still objects on the heap; nothing once they are in registers. */
  Optional<String> run() {
    long start = System.nanoTime();
    boolean doubted = false;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      long before = Jit.allocated();
      exercise(BLACK, 0);
      exercise(WHITE, 4);
      if (Jit.allocated() == before) {
        return Optional.empty();
      }
      if (!doubted && System.nanoTime() - start > DOUBT_NANOS) {
        doubted = true;
        Optional<String> hindrance = Jit.hindrance();
        if (hindrance.isPresent()) {
          return hindrance;
        }
      }
    }
    return Optional.of("its JIT leaves the vectors on the heap");
  }

  private void exercise(int x, int steps) {
    tile.start(cr, x);
    tile.advance(cr, x, steps);
    tile.allAre(false);
    tile.allAre(true);
  }
}
