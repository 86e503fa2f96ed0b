package mandelbrot.internal.variant.simd;

import static mandelbrot.internal.variant.simd.VectorKernel.BLOCK;
import static mandelbrot.internal.variant.simd.VectorKernel.FEWEST_STEPS;

import java.util.Arrays;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.render.RowKernel;

/**
 * Tells {@link VectorKernel} when to test each block. A block needs nearly the same number of steps
 * as the one above it, so each column of blocks keeps a guess from row to row.
 *
 * <p>A guess that is too low leaves pixels inside before the last step: it is raised, and the block
 * starts again. One that is too high shows no sign, so guesses are lowered now and then. Either way
 * a wrong guess costs time, never a pixel.
 *
 * <p>The constants were fitted to the picture at N = 16000, where they add 3% to the steps that the
 * blocks need. Guesses move with their square, as high counts change faster from row to row.
 */
final class GuessingKernel implements RowKernel {
  /** High guesses are lowered whenever ci has moved this far. */
  private static final double HIGH_SPACING = 0.0009;

  /** Low guesses stay right for longer, so they are lowered only this often. */
  private static final double ALL_SPACING = 0.01;

  private final VectorKernel vectors = new VectorKernel(Plane.STEPS);
  private final int[] steps;

  /** Whole blocks, which can be longer than a row of the picture. */
  private final byte[] row;

  private double highLoweredAt;
  private double allLoweredAt;

  GuessingKernel(int size) {
    steps = new int[VectorKernel.blocksFor(Pbm.rowBytes(size))];
    row = new byte[VectorKernel.bytesFor(steps.length)];
    Arrays.fill(steps, FEWEST_STEPS);
  }

  @Override
  public void iterate(double[] cr, int bytes, double ci, byte[] out, int offset) {
    if (Math.abs(ci - allLoweredAt) > ALL_SPACING) {
      lowerGuesses(true);
      allLoweredAt = ci;
      highLoweredAt = ci;
    } else if (Math.abs(ci - highLoweredAt) > HIGH_SPACING) {
      lowerGuesses(false);
      highLoweredAt = ci;
    }
    vectors.startRow(ci);
    int block = vectors.paint(cr, steps, 0, steps.length, row);
    while (block < steps.length) {
      int guess = steps[block];
      steps[block] = Math.min(Plane.STEPS, guess + 1 + guess * guess / 64);
      block = vectors.paint(cr, steps, block, steps.length, row);
    }
    System.arraycopy(row, 0, out, offset, bytes);
  }

  private void lowerGuesses(boolean all) {
    for (int block = 0; block < steps.length; block++) {
      int guess = steps[block];
      if (guess < Plane.STEPS || isWhite(block)) {
        steps[block] = Math.max(FEWEST_STEPS, guess - (all ? 1 + guess / 5 : guess * guess / 96));
      }
    }
  }

  private boolean isWhite(int block) {
    for (int at = block * BLOCK / 8; 8 * at < (block + 1) * BLOCK; at++) {
      if (row[at] != 0) {
        return false;
      }
    }
    return true;
  }
}
