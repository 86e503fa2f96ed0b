package mandelbrot.internal.render.variant.simd;

/** Paints the lower half black and the upper white, to show which rows a kernel was given. */
public final class LowerHalfTile extends Tile {
  public LowerHalfTile() {
    super(new double[8], 8);
  }

  @Override
  boolean iterateTile(double[] cr, double[] ci, long[] bits) {
    for (int row = 0; row < ci.length; row++) {
      bits[row] = ci[row] > 0 ? -1 : 0;
    }
    return true;
  }

  @Override
  public Tile copy() {
    return this;
  }
}
