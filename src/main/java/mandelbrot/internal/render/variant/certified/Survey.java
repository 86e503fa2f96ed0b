package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import java.util.Arrays;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.variant.certified.Prover.Colour;

/**
 * Cuts a band into tiles: a tile that the proof cannot decide is split, down to 8 by 8 pixels.
 * Below that, a proof costs more than the pixels that it saves. All tiles of one size go before the
 * next smaller, so that the prover gets them in batches. An instance serves one thread.
 *
 * <p>Positions and sides count cells of 8 by 8 pixels: columns across, and strips down.
 */
@JitHint(QUICK)
final class Survey {
  /**
   * What the proofs tell of a strip. Columns in neither list are white.
   *
   * @param blackRuns the first column and the end of each black run, in turn
   */
  @SuppressWarnings("ArrayRecordComponent") // These are never compared, and lists would box.
  record Proved(int[] blackRuns, int[] undecided) {}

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

  /** A band has at most this many strips, so a tile's corner fits an int: column * this + strip. */
  static final int MAX_STRIPS = 8;

  private final int size;
  private final int columns;
  private final Prover prover;
  private final double[] edges = new double[4 * Prover.BATCH];
  private final Colour[] colours = new Colour[Prover.BATCH];

  private final double[] minCi = new double[MAX_STRIPS];
  private final double[] maxCi = new double[MAX_STRIPS];
  private final Ints[] black = new Ints[MAX_STRIPS];
  private final Ints[] undecided = new Ints[MAX_STRIPS];
  private final Ints smaller = new Ints();
  private int strips;

  Survey(int size, Prover prover) {
    this.size = size;
    this.prover = prover;
    columns = Pbm.rowBytes(size);
    for (int strip = 0; strip < MAX_STRIPS; strip++) {
      black[strip] = new Ints();
      undecided[strip] = new Ints();
    }
  }

  /** Surveys rows {@code first} up to {@code end}. The result holds for their mirror images too. */
  Proved[] of(int first, int end) {
    strips = (end - first + Strip.ROWS - 1) / Strip.ROWS;
    for (int strip = 0; strip < strips; strip++) {
      int top = first + strip * Strip.ROWS;
      int bottom = Math.min(end, top + Strip.ROWS) - 1;
      // A row and its mirror image can differ in the last bit, so the tile takes in both.
      minCi[strip] = Math.min(Plane.imaginary(top, size), -Plane.imaginary(size - top, size));
      maxCi[strip] = Math.max(Plane.imaginary(bottom, size), -Plane.imaginary(size - bottom, size));
    }
    // Sides are powers of two. Start with some 32 tiles across: wider ones are seldom decided.
    int side = Math.max(MAX_STRIPS, Integer.highestOneBit(columns / 32));
    for (int left = 0; left < columns; left += side) {
      smaller.add(left * MAX_STRIPS);
    }
    for (; side > 0; side /= 2) {
      int[] corners = smaller.drain();
      for (int from = 0; from < corners.length; from += Prover.BATCH) {
        int count = Math.min(Prover.BATCH, corners.length - from);
        setEdges(corners, from, count, side);
        prover.decide(edges, count, colours);
        record(corners, from, count, side);
      }
    }
    Proved[] proved = new Proved[strips];
    for (int strip = 0; strip < strips; strip++) {
      proved[strip] = new Proved(black[strip].drain(), undecided[strip].drain());
    }
    return proved;
  }

  private void setEdges(int[] corners, int from, int count, int side) {
    for (int i = 0; i < count; i++) {
      int left = corners[from + i] / MAX_STRIPS, top = corners[from + i] % MAX_STRIPS;
      edges[Prover.MIN_CR + i] = Plane.real(8 * left, size);
      edges[Prover.MAX_CR + i] = Plane.realOrPadding(8 * (left + side) - 1, size);
      edges[Prover.MIN_CI + i] = minCi[top];
      edges[Prover.MAX_CI + i] = maxCi[Math.min(strips, top + side) - 1];
    }
  }

  private void record(int[] corners, int from, int count, int side) {
    for (int i = 0; i < count; i++) {
      int left = corners[from + i] / MAX_STRIPS, top = corners[from + i] % MAX_STRIPS;
      if (colours[i] == Colour.BLACK) {
        for (int strip = top; strip < top + side && strip < strips; strip++) {
          black[strip].add(left);
          black[strip].add(left + side);
        }
      } else if (colours[i] == Colour.UNDECIDED && side == 1) {
        undecided[top].add(left);
      } else if (colours[i] == Colour.UNDECIDED) {
        // Left parts come first, which keeps each strip's columns in order.
        for (int x = left; x < left + side && x < columns; x += side / 2) {
          smaller.add(x * MAX_STRIPS + top);
          if (top + side / 2 < strips) {
            smaller.add(x * MAX_STRIPS + top + side / 2);
          }
        }
      }
    }
  }
}
