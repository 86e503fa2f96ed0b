package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import java.util.Arrays;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.variant.certified.Prover.Verdicts;

/**
 * Finds the pixels of a band, with the cheapest means first. A tile that the proof cannot decide is
 * cut into narrower ones, and in the end into cells of 8 by 8 pixels. Below that, a proof costs
 * more than the pixels that it saves. An instance serves one thread.
 */
@JitHint(QUICK)
final class Survey {
  /** The widths of tiles. Only a cell is not as high as the band. */
  private static final int CELL = Strip.ROWS,
      NARROW = Prover.TILES * CELL,
      WIDE = Prover.TILES * NARROW;

  private final int size;
  private final Prover prover;

  /** A band's black tiles as {@link Strip} keeps them, and the left edge of each undecided one. */
  private final int[] blackTiles, undecidedTiles;

  private int blackCount, undecidedCount;

  Survey(int size, Prover prover) {
    this.size = size;
    this.prover = prover;
    undecidedTiles = new int[size / NARROW + 1];
    blackTiles = new int[2 * undecidedTiles.length];
  }

  /** Surveys rows {@code first} up to {@code end}, at most 64, and their mirror images. */
  Strip[] of(int first, int end) {
    blackCount = undecidedCount = 0;
    for (int x = 0; x < size; x += Prover.TILES * WIDE) {
      sortTiles(x, first, WIDE, end - first);
    }
    int[] black = Arrays.copyOf(blackTiles, blackCount);
    int[] blackColumns = new int[Prover.TILES * undecidedCount];
    Cells cells = new Cells(blackColumns.length);
    Strip[] strips = new Strip[(end - first - 1) / CELL + 1];
    for (int i = 0; i < strips.length; i++) {
      int found = sortCells(first + i * CELL, blackColumns, cells);
      prover.iterate(cells, first + i * CELL);
      strips[i] = new Strip(black, Arrays.copyOf(blackColumns, found), cells);
    }
    return strips;
  }

  private void sortTiles(int left, int y, int width, int height) {
    Verdicts verdicts = decide(left, y, width, height);
    for (int tile = 0, x = left; tile < Prover.TILES && x < size; tile++, x += width) {
      boolean undecided = (verdicts.undecided() >> tile & 1) != 0;
      if (undecided && width == NARROW) {
        undecidedTiles[undecidedCount++] = x;
      } else if (undecided) {
        sortTiles(x, y, NARROW, height);
      } else if ((verdicts.black() >> tile & 1) != 0) {
        blackTiles[blackCount++] = x / 8;
        blackTiles[blackCount++] = (x + width) / 8;
      }
    }
  }

  /** Fills both lists, and returns how many cells are black. */
  private int sortCells(int y, int[] blackColumns, Cells cells) {
    int black = 0;
    cells.count = 0;
    for (int i = 0; i < undecidedCount; i++) {
      int left = undecidedTiles[i];
      Verdicts verdicts = decide(left, y, CELL, CELL);
      for (int tile = 0; tile < Prover.TILES && left + tile * CELL < size; tile++) {
        // Written to both, and kept in the one that grows: a branch would often be mispredicted.
        blackColumns[black] = cells.columns[cells.count] = left / 8 + tile;
        cells.steadySteps[cells.count] = verdicts.steadySteps();
        black += verdicts.black() >> tile & 1;
        cells.count += verdicts.undecided() >> tile & 1;
      }
    }
    return black;
  }

  /** Decides a row of tiles. One that goes past the picture holds white points, where cr is 0.5. */
  private Verdicts decide(int left, int y, int width, int height) {
    double across = (width - 1.0) / size, down = (height - 1.0) / size;
    double cr = Plane.real(left, size) + across, ci = Plane.imaginary(y, size) + down;
    return prover.decide(cr, ci, 2.0 * width / size, Math.sqrt(across * across + down * down));
  }
}
