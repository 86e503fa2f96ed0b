package mandelbrot.internal.variant.certified;

import java.util.Arrays;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.Plane;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a band into tiles: a tile that {@link TileProof} cannot decide is split, down to 8 by 8
 * pixels. Below that, a test costs more than the pixels that it saves. An instance serves one
 * thread.
 */
final class Survey {
  /**
   * What the proofs tell of a strip. Columns in neither list are white.
   *
   * @param blackRuns the first column and the end of each black run, in turn
   */
  @SuppressWarnings("ArrayRecordComponent") // These are never compared, and lists would box.
  record Proved(int[] blackRuns, int[] undecided) {}

  /** A list of ints that is emptied and filled again for each band. */
  private static final class Columns {
    int[] values = new int[256];
    int count;

    void add(int value) {
      if (count == values.length) {
        values = Arrays.copyOf(values, 2 * count);
      }
      values[count++] = value;
    }

    /** Adds a run, or lengthens the last one if they touch. */
    void addRun(int first, int end) {
      if (count > 0 && values[count - 1] == first) {
        values[count - 1] = end;
      } else {
        add(first);
        add(end);
      }
    }

    int[] drain() {
      int[] result = Arrays.copyOf(values, count);
      count = 0;
      return result;
    }
  }

  private final int size;
  private final double[] cr;
  private final Columns[] black;
  private final Columns[] undecided;
  private final double[] minCi;
  private final double[] maxCi;
  private @Nullable VectorProof lanes;

  Survey(int size, double[] cr, int maxStrips) {
    this.size = size;
    this.cr = cr;
    black = new Columns[maxStrips];
    undecided = new Columns[maxStrips];
    minCi = new double[maxStrips];
    maxCi = new double[maxStrips];
    for (int strip = 0; strip < maxStrips; strip++) {
      black[strip] = new Columns();
      undecided[strip] = new Columns();
    }
  }

  /** Surveys rows {@code first} up to {@code end}. The result holds for their mirror images too. */
  Proved[] of(int first, int end) {
    Proved[] strips = new Proved[(end - first + Strip.ROWS - 1) / Strip.ROWS];
    for (int strip = 0; strip < strips.length; strip++) {
      int top = first + strip * Strip.ROWS;
      int bottom = Math.min(end, top + Strip.ROWS) - 1;
      // A row and its mirror image can differ in the last bit, so the tile takes in both.
      minCi[strip] = Math.min(Plane.imaginary(top, size), -Plane.imaginary(size - top, size));
      maxCi[strip] = Math.max(Plane.imaginary(bottom, size), -Plane.imaginary(size - bottom, size));
    }
    if (lanes == null && ProofGate.isOpen()) {
      lanes = new VectorProof();
    }
    split(0, Pbm.rowBytes(size), 0, strips.length);
    for (int strip = 0; strip < strips.length; strip++) {
      strips[strip] = new Proved(black[strip].drain(), undecided[strip].drain());
    }
    return strips;
  }

  /**
   * Cuts a tile into at most four. Left parts come first, which keeps each strip's lists in order.
   */
  private void split(int left, int right, int top, int bottom) {
    // Parts are powers of two, and become squares as soon as they can: those fit a disc best.
    int side = Integer.highestOneBit(Math.max(2, Math.max(right - left, bottom - top)) - 1);
    int verdicts = decide(left, right, top, bottom, side);
    for (int x = left, part = 0; x < right; x += side) {
      for (int y = top; y < bottom; y += side) {
        record(
            Verdict.at(verdicts, part++),
            x,
            Math.min(right, x + side),
            y,
            Math.min(bottom, y + side));
      }
    }
  }

  private int decide(int left, int right, int top, int bottom, int side) {
    int verdicts = 0;
    for (int x = left, part = 0; x < right; x += side) {
      double minCr = cr[8 * x], maxCr = cr[8 * Math.min(right, x + side) - 1];
      for (int y = top; y < bottom; y += side, part++) {
        double lowCi = minCi[y], highCi = maxCi[Math.min(bottom, y + side) - 1];
        if (lanes == null) {
          verdicts |= TileProof.decide(minCr, maxCr, lowCi, highCi).bit << part;
        } else {
          lanes.set(part, minCr, maxCr, lowCi, highCi);
        }
      }
    }
    return lanes == null ? verdicts : lanes.decide();
  }

  private void record(Verdict verdict, int left, int right, int top, int bottom) {
    if (verdict == Verdict.BLACK) {
      for (int strip = top; strip < bottom; strip++) {
        black[strip].addRun(left, right);
      }
    } else if (verdict == Verdict.UNDECIDED && right - left == 1 && bottom - top == 1) {
      undecided[top].add(left);
    } else if (verdict == Verdict.UNDECIDED) {
      split(left, right, top, bottom);
    }
  }
}
