package mandelbrot.internal.variant.simd;

import java.util.Arrays;
import mandelbrot.internal.image.Plane;

/**
 * The orbits of a small rectangle of pixels. They are kept in an array, so that one short loop can
 * take them all further, and a short loop is soon compiled. A subclass has that loop. An instance
 * serves one thread.
 *
 * <p>A test for escape costs about as much as a step, and a tile needs nearly as many steps as the
 * one before it. So it is first tested a little before the step that settled that one, and from
 * then on every other step. A wrong guess costs time, never a pixel.
 */
public abstract class Tile {
  /** The most rows that a tile can have. */
  public static final int MAX_ROWS = 16;

  private static final long FOUR = Double.doubleToLongBits(4.0);

  /** Parts that each have a value for every pixel, row by row: zr, zi, ci, and perhaps cr. */
  final double[] state;

  int pixels;

  private final int width;
  private final int part;
  private final byte[] black;
  private int rows;
  private int guess;

  /** {@code width} is a multiple of 8; {@code part} is the distance from one part to the next. */
  Tile(int width, int part) {
    this.width = width;
    this.part = part;
    state = new double[4 * part];
    black = new byte[MAX_ROWS * width / 8];
    Arrays.fill(black, (byte) 0xff);
  }

  /** Its width in bytes of the picture. */
  public final int columns() {
    return width / 8;
  }

  /** Gives the tile a row for each of the first {@code count} imaginary parts. */
  public final void setRows(double[] ci, int count) {
    rows = count;
    pixels = rows * width;
    guess = 2;
    for (int row = 0; row < rows; row++) {
      for (int x = 0; x < width; x++) {
        state[2 * part + row * width + x] = ci[row];
      }
    }
  }

  /**
   * Iterates the pixels whose real parts start at {@code cr[x]}. Returns false if all are white;
   * otherwise it puts their bytes in {@code out} from {@code offset}, column by column.
   */
  public final boolean iterate(double[] cr, int x, byte[] out, int offset) {
    for (int from = 1, step = guess; ; from = step, step += 2) {
      advance(cr, x, from, step);
      if (allAre(false)) {
        guess = step - step / 8 * 2;
        return false;
      }
      if (step == Plane.STEPS) {
        guess = step;
        pack(out, offset);
        return true;
      }
    }
  }

  /** Takes every orbit from z(from) to z(to). With {@code from} at 1, it starts them afresh. */
  abstract void advance(double[] cr, int x, int from, int to);

  /** Whether all orbits are within 2 of the origin, or whether none is. */
  boolean allAre(boolean inside) {
    for (int k = 0; k < pixels; k++) {
      if (square(k) <= 4.0 != inside) {
        return false;
      }
    }
    return true;
  }

  private void pack(byte[] out, int offset) {
    if (allAre(true)) {
      System.arraycopy(black, 0, out, offset, pixels / 8);
      return;
    }
    for (int column = 0; column < columns(); column++) {
      for (int row = 0; row < rows; row++) {
        out[offset + column * rows + row] = eightPixels(row * width + 8 * column);
      }
    }
  }

  private byte eightPixels(int at) {
    long bits = 0;
    for (int k = 0; k < 8; k++) {
      // This is square <= 4.0 without a branch, which the boundary would keep mispredicting. Less
      // their sign, doubles are ordered as their bits are, and NaN comes last.
      long magnitude = Double.doubleToRawLongBits(square(at + k)) & Long.MAX_VALUE;
      bits = bits << 1 | (magnitude - FOUR - 1) >>> 63;
    }
    return (byte) bits;
  }

  private double square(int k) {
    return state[k] * state[k] + state[part + k] * state[part + k];
  }
}
