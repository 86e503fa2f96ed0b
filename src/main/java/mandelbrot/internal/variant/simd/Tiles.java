package mandelbrot.internal.variant.simd;

import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;

/** A kind of {@link Tile} that is ready for use. */
public final class Tiles {
  /** Loops that the JIT vectorises by itself. They run anywhere. */
  public static final Tiles ARRAYS = new Tiles(false);

  private final boolean vectors;

  private Tiles(boolean vectors) {
    this.vectors = vectors;
  }

  /** The Vector API's, once they are compiled; or fails, with the reason and the remedy. */
  public static Tiles vectors(Log log) throws UnavailableException {
    VectorGate.open(log);
    return new Tiles(true);
  }

  /** A tile for the calling thread. */
  public Tile create() {
    return vectors ? new VectorTile() : new ArrayTile();
  }
}
