package mandelbrot.internal.variant.simd;

/**
 * A small rectangle of pixels that are iterated together. A subclass has the loop that does it. An
 * instance serves one thread.
 */
public abstract class Tile {
  /** The most rows that a tile can have. */
  public static final int MAX_ROWS = 16;

  /**
   * Doubling is exact, so {@code fma(p, 2, ci)} may stand for {@code 2 * p + ci}. That pays only
   * where it is an instruction: Java's substitute sums BigDecimals. The instruction hands on the
   * bits of a NaN, and the substitute does not.
   */
  static final boolean FUSE =
      Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(-1), 1, 1)) == -1;

  private static final long FOUR = Double.doubleToLongBits(4.0);

  /** The black pixels of each row, the leftmost in the highest bit. */
  final long[] bits = new long[MAX_ROWS];

  final double[] ci = new double[MAX_ROWS];
  int rows;

  Tile() {}

  /** Its width in bytes of the picture. */
  public abstract int columns();

  /** Gives the tile a row for each of the first {@code count} imaginary parts. */
  public void setRows(double[] imaginary, int count) {
    System.arraycopy(imaginary, 0, ci, 0, count);
    rows = count;
  }

  /** Iterates the pixels whose real parts start at {@code cr[x]}. Returns whether any is black. */
  public abstract boolean iterate(double[] cr, int x);

  /** Copies a byte of each row, if the tile had black in it. Returns whether those bytes have. */
  public final boolean copyColumn(int column, byte[] out, int offset, int stride) {
    int any = 0;
    for (int row = 0; row < rows; row++, offset += stride) {
      out[offset] = (byte) (bits[row] >> (56 - 8 * column));
      any |= out[offset];
    }
    return any != 0;
  }

  /** Which of {@code count} values of |z|^2 are at most 4, from the highest bit down. */
  static long inside(double[] squares, int at, int count) {
    if (allAre(true, squares, at, count)) {
      return -1L << (64 - count);
    } else if (allAre(false, squares, at, count)) {
      return 0;
    }
    long inside = 0;
    for (int k = 0; k < count; k++) {
      // This is square <= 4.0 without a branch, which the boundary would keep mispredicting. Less
      // their sign, doubles are ordered as their bits are, and NaN comes last.
      long magnitude = Double.doubleToRawLongBits(squares[at + k]) & Long.MAX_VALUE;
      inside = inside << 1 | (magnitude - FOUR - 1) >>> 63;
    }
    return inside << (64 - count);
  }

  private static boolean allAre(boolean inside, double[] squares, int at, int count) {
    for (int k = 0; k < count; k++) {
      if (squares[at + k] <= 4.0 != inside) {
        return false;
      }
    }
    return true;
  }
}
