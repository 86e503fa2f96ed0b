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

  /** A list of ints that is emptied and filled again. */
  private static final class Ints {
    int[] values = new int[256];
    int count;

    void add(int value) {
      if (count == values.length) {
        values = Arrays.copyOf(values, 2 * count);
      }
      values[count++] = value;
    }

    int[] drain() {
      int[] result = Arrays.copyOf(values, count);
      count = 0;
      return result;
    }
  }

  private final int size;
  private final Prover prover;
  private final Ints blackTiles = new Ints(), undecidedTiles = new Ints();
  private final Ints blackColumns = new Ints(), columns = new Ints(), steadySteps = new Ints();

  Survey(int size, Prover prover) {
    this.size = size;
    this.prover = prover;
  }

  /** Surveys rows {@code first} up to {@code end}, at most 64, and their mirror images. */
  Strip[] of(int first, int end) {
    for (int x = 0; x < size; x += Prover.TILES * WIDE) {
      decide(x, first, WIDE, end - first);
    }
    int[] black = blackTiles.drain(), undecided = undecidedTiles.drain();
    Strip[] strips = new Strip[(end - first - 1) / CELL + 1];
    for (int i = 0; i < strips.length; i++) {
      strips[i] = strip(first + i * CELL, black, undecided);
    }
    return strips;
  }

  private Strip strip(int y, int[] black, int[] undecided) {
    for (int x : undecided) {
      decide(x, y, CELL, CELL);
    }
    long[] upper = new long[columns.count], lower = new long[columns.count];
    int[] cells = columns.drain();
    prover.iterate(cells, steadySteps.drain(), y, upper, lower);
    return new Strip(black, blackColumns.drain(), cells, upper, lower);
  }

  /** Decides a row of tiles. One that goes past the picture holds white points, where cr is 0.5. */
  private void decide(int left, int y, int width, int height) {
    double across = (width - 1.0) / size, down = (height - 1.0) / size;
    double cr = Plane.real(left, size) + across, ci = Plane.imaginary(y, size) + down;
    double radius = Math.sqrt(across * across + down * down);
    Verdicts verdicts = prover.decide(cr, ci, 2.0 * width / size, radius);
    for (int tile = 0; tile < Prover.TILES; tile++) {
      int x = left + tile * width;
      if (x >= size || (verdicts.white() >> tile & 1) != 0) {
        continue;
      }
      boolean black = (verdicts.black() >> tile & 1) != 0;
      if (black && width == CELL) {
        blackColumns.add(x / 8);
      } else if (black) {
        blackTiles.add(x / 8);
        blackTiles.add((x + width) / 8);
      } else if (width == CELL) {
        columns.add(x / 8);
        steadySteps.add(verdicts.steadySteps());
      } else if (width == NARROW) {
        undecidedTiles.add(x);
      } else {
        decide(x, y, NARROW, height);
      }
    }
  }
}
