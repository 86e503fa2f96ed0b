package mandelbrot.internal.variant.simd;

import java.util.Arrays;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.render.RowKernel;

/**
 * {@link VectorKernel} for points along the set's boundary, where no guess would hold from row to
 * row: every block takes all the steps. The points come in {@link Vectorised#inLaneOrder}.
 */
public final class AllStepsKernel implements RowKernel {
  private final VectorKernel vectors = new VectorKernel(Plane.STEPS);
  private final int[] steps;
  private final byte[] row;

  /** For rows of up to that many bytes, once {@link Vectorised#prepare} has returned. */
  public AllStepsKernel(int maxBytes) {
    steps = new int[VectorKernel.blocksFor(maxBytes)];
    row = new byte[VectorKernel.bytesFor(steps.length)];
    Arrays.fill(steps, Plane.STEPS);
  }

  @Override
  public void iterate(double[] cr, int bytes, double ci, byte[] out, int offset) {
    // The warm-up shows C2 no empty row, so one would have the kernel compiled again.
    if (bytes > 0) {
      vectors.startRow(ci);
      vectors.paint(cr, steps, 0, VectorKernel.blocksFor(bytes), row);
      System.arraycopy(row, 0, out, offset, bytes);
    }
  }
}
