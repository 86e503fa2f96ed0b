package mandelbrot.internal.render.variant.cuda;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.RenderException;

/**
 * A few bytes of a band, worked out on the CPU, that the GPU's answer must match.
 *
 * <p>Random places alone would pass a blank band wherever the set is thin. So in each sampled row
 * this also hunts for a black pixel, and from there for the set's edge, where neighbours differ and
 * a stale or shifted band shows at once.
 */
final class SpotCheck {
  private static final int PROBES = 12;

  private final int size;

  /** The set runs from top to bottom within {@link #stripReach} of this column. */
  private final int stripCentre;

  private final int stripReach;
  private final int firstRow;
  private final int rowBytes;

  /** By their offsets in the band: four in each of three rows, and one from {@link #sweepRow}. */
  private final Map<Integer, Byte> samples = new LinkedHashMap<>();

  private boolean hasBlack;

  SpotCheck(int size, int firstRow, int rows) {
    this.size = size;
    this.firstRow = firstRow;
    rowBytes = Pbm.rowBytes(size);
    // The real parts from -0.25 to 0.05.
    stripCentre = (int) (0.7 * size);
    stripReach = (int) (0.075 * size) + 1;
    SplittableRandom random = new SplittableRandom(firstRow);
    sampleRow(0, random);
    if (rows > 1) {
      sampleRow(rows - 1, random);
    }
    if (rows > 2) {
      sampleRow(1 + random.nextInt(rows - 2), random);
    }
    sweepRow(0);
    sweepRow(rows - 1);
  }

  /** Makes every sample wrong, so that a copy that never arrives cannot pass. */
  void poison(ByteBuffer band) {
    samples.forEach((offset, expected) -> band.put(offset, (byte) ~expected));
  }

  /** Fails, naming the GPU and a pixel, unless every sample matches. */
  void verify(ByteBuffer band, String gpu) throws RenderException {
    for (Map.Entry<Integer, Byte> sample : samples.entrySet()) {
      int offset = sample.getKey();
      int difference = (band.get(offset) ^ sample.getValue()) & 0xff;
      if (difference != 0) {
        int x = offset % rowBytes * 8 + Integer.numberOfLeadingZeros(difference) - 24;
        int y = firstRow + offset / rowBytes;
        boolean black = (sample.getValue() & Pbm.bit(x)) != 0;
        throw new RenderException(
            (gpu + " returned wrong pixels: column " + x + " of row " + y)
                + (black ? " is white but must be black" : " is black but must be white")
                + (". Nothing from row " + firstRow + " on was written.")
                + " Check the GPU and its driver, or use a CPU variant.",
            null);
      }
    }
  }

  private void sampleRow(int row, SplittableRandom random) {
    double ci = Plane.imaginary(firstRow + row, size);
    int deepest = deepestColumn(ci);
    int edge = edgeAfter(deepest, ci);
    sample(row, edge / 8);
    sample(row, Math.min(edge + 1, size - 1) / 8);
    sample(row, random.nextInt(rowBytes));
    sample(row, rowBytes - 1);
  }

  /** Tries each column for a black sample, in the few bands where the quick search found none. */
  private void sweepRow(int row) {
    double ci = Plane.imaginary(firstRow + row, size);
    int end = Math.min(size - 1, stripCentre + stripReach);
    for (int x = Math.max(0, stripCentre - stripReach); x <= end && !hasBlack; x++) {
      if (Plane.isBlack(Plane.real(x, size), ci)) {
        sample(row, x / 8);
      }
    }
  }

  private void sample(int row, int index) {
    byte bits = Plane.pixels(index, firstRow + row, size);
    hasBlack |= bits != 0;
    samples.put(row * rowBytes + index, bits);
  }

  /** Closes in on the orbit that lasts longest, which is nearly always black if any is. */
  private int deepestColumn(double ci) {
    int best = stripCentre;
    int reach = stripReach;
    int most = stepsInside(best, ci);
    for (int gap = reach; gap > 1 && most < Plane.STEPS; reach = 2 * gap) {
      gap = Math.max(1, 2 * reach / PROBES);
      int end = Math.min(size - 1, best + reach);
      for (int x = Math.max(0, best - reach); x <= end && most < Plane.STEPS; x += gap) {
        int steps = stepsInside(x, ci);
        if (steps > most) {
          most = steps;
          best = x;
        }
      }
    }
    return best;
  }

  /** Bisects for a black pixel with a white one to its right. Keeps the start if it meets none. */
  private int edgeAfter(int start, double ci) {
    int black = start;
    for (int white = size; white - black > 1; ) {
      int middle = (black + white) >>> 1;
      if (Plane.isBlack(Plane.real(middle, size), ci)) {
        black = middle;
      } else {
        white = middle;
      }
    }
    return black;
  }

  private int stepsInside(int x, double ci) {
    double cr = Plane.real(x, size);
    double zr = cr, zi = ci;
    int steps = 0;
    for (; steps < Plane.STEPS && zr * zr + zi * zi <= 4.0; steps++) {
      double nextZr = (zr * zr - zi * zi) + cr;
      zi = (2.0 * zr) * zi + ci;
      zr = nextZr;
    }
    return steps;
  }
}
