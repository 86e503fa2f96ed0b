package mandelbrot.internal.render.variant.simd;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import mandelbrot.internal.render.Bytes;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.Kernel;

/**
 * A kernel that moves a small rectangle of pixels along its rows. A subclass has the loop that
 * iterates the rectangle.
 */
public abstract class Tile implements Kernel {
  /**
   * Doubling is exact, so {@code fma(p, 2, ci)} may stand for {@code 2 * p + ci}. That pays only
   * where it is an instruction: Java's substitute sums BigDecimals. The test tells them apart: the
   * instruction preserves a NaN's payload, and the substitute does not.
   */
  static final boolean FUSE =
      Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(-1), 1, 1)) == -1;

  private static final long FOUR = Double.doubleToLongBits(4.0);

  /** The real part of every pixel in a row of the picture. */
  final double[] realParts;

  /** The real parts of the tile's own pixels. */
  private final double[] cr;

  private final long[] bits = new long[ROWS];
  private final int[] allColumns;

  /** The width is in pixels, and a multiple of 8. */
  Tile(double[] realParts, int width) {
    this.realParts = realParts;
    cr = new double[width];
    allColumns = new int[realParts.length / 8];
    for (int column = 0; column < allColumns.length; column++) {
      allColumns[column] = column;
    }
  }

  /**
   * Returns whether any pixel is black. If so, sets the bits of each row's black pixels, the
   * leftmost highest.
   */
  abstract boolean iterateTile(double[] cr, double[] ci, long[] bits);

  @Override
  public abstract Tile copy();

  @Override
  public final void iterate(double[] ci, byte[] out) {
    iterate(allColumns, ci, out);
  }

  /** Iterates rows that have only those columns. A column is eight pixels, or one byte, wide. */
  @JitHint(QUICK)
  public final void iterate(int[] columns, double[] ci, byte[] out) {
    Bytes.fill(out, 0, ci.length * columns.length, /* black= */ false);
    for (int first = 0; first < columns.length; first += cr.length / 8) {
      int count = Math.min(cr.length / 8, columns.length - first);
      for (int i = 0; i < count; i++) {
        System.arraycopy(realParts, 8 * columns[first + i], cr, 8 * i, 8);
      }
      if (iterateTile(cr, ci, bits)) {
        for (int row = 0; row < ci.length; row++) {
          copyBytes(bits[row], out, row * columns.length + first, count);
        }
      }
    }
  }

  private static void copyBytes(long bits, byte[] out, int at, int count) {
    for (int i = 0; i < count; i++) {
      out[at + i] = (byte) (bits >> (56 - 8 * i));
    }
  }

  /** Which of {@code count} values of |z|^2 are at most 4, from the highest bit down. */
  static long inside(double[] squares, int at, int count) {
    long inside = 0;
    for (int k = 0; k < count; k++) {
      // This is square <= 4.0 without a branch, which the boundary would keep mispredicting. Less
      // their sign, doubles are ordered as their bits are, and NaN comes last.
      long magnitude = Double.doubleToRawLongBits(squares[at + k]) & Long.MAX_VALUE;
      inside = inside << 1 | (magnitude - FOUR - 1) >>> 63;
    }
    return inside << (64 - count);
  }
}
