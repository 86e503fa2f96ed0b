package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import java.util.Arrays;
import mandelbrot.internal.render.Bytes;
import mandelbrot.internal.render.JitHint;

/** What is not white in eight rows of the upper half, and in their mirror images. */
@JitHint(QUICK)
final class Strip {
  static final int ROWS = 8;

  /** The first column and the end of each black tile, in turn. A band's strips share this. */
  private final int[] blackTiles;

  private final int[] blackColumns, columns;

  /** As in {@link Cells}. Nearly always, both are one array. */
  private final long[] pixels, mirrorPixels;

  /** Keeps the cells that have a black pixel. It first moves those to the front. */
  Strip(int[] blackTiles, int[] blackColumns, Cells cells) {
    this.blackTiles = blackTiles;
    this.blackColumns = blackColumns;
    int kept = 0;
    long differing = 0;
    for (int i = 0; i < cells.count; i++) {
      cells.columns[kept] = cells.columns[i];
      cells.pixels[kept] = cells.pixels[i];
      cells.mirrorPixels[kept] = cells.mirrorPixels[i];
      differing |= cells.pixels[i] ^ cells.mirrorPixels[i];
      kept += (cells.pixels[i] | cells.mirrorPixels[i]) == 0 ? 0 : 1;
    }
    columns = Arrays.copyOf(cells.columns, kept);
    pixels = Arrays.copyOf(cells.pixels, kept);
    mirrorPixels = differing == 0 ? pixels : Arrays.copyOf(cells.mirrorPixels, kept);
  }

  /**
   * Paints the first {@code rows} rows. With a negative {@code down}, their mirror images go up.
   */
  void paint(byte[] band, int start, int down, int rows) {
    Bytes.fill(band, start, start + Math.abs(down), /* black= */ false);
    for (int i = 0; i < blackTiles.length; i += 2) {
      Bytes.fill(band, start + blackTiles[i], start + blackTiles[i + 1], /* black= */ true);
    }
    for (int column : blackColumns) {
      band[start + column] = -1;
    }
    for (int row = 1; row < rows; row++) {
      System.arraycopy(band, start, band, start + row * down, Math.abs(down));
    }
    long[] cells = down > 0 ? pixels : mirrorPixels;
    for (int i = 0; i < cells.length; i++) {
      long cell = cells[i];
      for (int row = 0, at = start + columns[i]; row < rows; row++, at += down, cell <<= 8) {
        band[at] = (byte) (cell >> 56);
      }
    }
  }

  /** The heap that it takes, with its objects' headers and its share of the tiles. */
  long footprint() {
    long perColumn = pixels == mirrorPixels ? 12 : 20;
    return 128 + blackTiles.length / 2 + 4L * blackColumns.length + perColumn * columns.length;
  }
}
