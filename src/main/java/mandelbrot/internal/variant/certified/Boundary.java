package mandelbrot.internal.variant.certified;

import java.util.Arrays;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.variant.simd.Tile;

/**
 * Iterates the columns of a strip that no proof decided. The mirror image of a row shares its
 * pixels if their imaginary parts are exact negatives; otherwise it gets a row of the tile too. An
 * instance serves one thread.
 */
final class Boundary {
  private final int size;
  private final double[] cr;
  private final Tile tile;
  private final double[] tileCr;
  private final double[] tileCi = new double[Tile.MAX_ROWS];
  private int[] kept = new int[0];
  private byte[] bytes = new byte[0];

  Boundary(int size, double[] cr, Tile tile) {
    this.size = size;
    this.cr = cr;
    this.tile = tile;
    tileCr = new double[8 * tile.columns()];
  }

  /** Completes the strip that starts at row {@code top} of the upper half. */
  Strip iterate(int top, Survey.Proved proved) {
    byte[] tileRows = new byte[2 * Strip.ROWS];
    int rows = 0;
    for (int row = 0; row < Strip.ROWS; row++) {
      tileCi[rows] = Plane.imaginary(top + row, size);
      tileRows[row] = (byte) rows++;
      double mirrorCi = Plane.imaginary(size - (top + row), size);
      if (mirrorCi != -tileCi[rows - 1]) {
        tileCi[rows++] = mirrorCi;
      }
      tileRows[Strip.ROWS + row] = (byte) (rows - 1);
    }
    tile.setRows(tileCi, rows);

    int[] undecided = proved.undecided();
    if (kept.length < undecided.length) {
      kept = new int[2 * undecided.length];
      bytes = new byte[kept.length * Tile.MAX_ROWS];
    }
    int count = 0;
    for (int next = 0; next < undecided.length; next += tile.columns()) {
      count = iterateTile(undecided, next, count, rows);
    }
    return new Strip(
        proved.blackRuns(),
        Arrays.copyOf(kept, count),
        Arrays.copyOf(bytes, count * rows),
        tileRows);
  }

  /** Iterates columns from {@code next} on, and adds those with black in them to the count kept. */
  private int iterateTile(int[] undecided, int next, int count, int rows) {
    int columns = Math.min(tile.columns(), undecided.length - next);
    for (int i = 0; i < columns; i++) {
      System.arraycopy(cr, 8 * undecided[next + i], tileCr, 8 * i, 8);
    }
    if (tile.iterate(tileCr, 0)) {
      for (int i = 0; i < columns; i++) {
        if (tile.copyColumn(i, bytes, count * rows, 1)) {
          kept[count++] = undecided[next + i];
        }
      }
    }
    return count;
  }
}
