package mandelbrot.internal.variant.certified;

import java.io.InterruptedIOException;
import java.util.Arrays;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.render.Bands;
import mandelbrot.internal.render.RowKernel;
import mandelbrot.internal.variant.simd.AllStepsKernel;
import mandelbrot.internal.variant.simd.Vectorised;
import org.jspecify.annotations.Nullable;

/**
 * Bands laid out so that each one in the lower half mirrors one in the upper half. Row y mirrors
 * row size - y; row 0 has no partner, and the middle row is its own.
 */
final class MirroredBands implements Bands {
  private final int size;
  private final int rowBytes;
  private final int bandRows;
  private final int upperRows;
  private final double[] cr;
  private final byte[] whiteRow;
  private final byte[] blackRow;
  private final MirrorStore store;

  /** The real parts in the order that the vector kernel takes them, if that is the one to use. */
  private double @Nullable [] crForVectors;

  MirroredBands(int size, int bandRows, long mirrorBudget) {
    this.size = size;
    this.bandRows = bandRows;
    rowBytes = Pbm.rowBytes(size);
    upperRows = size / 2 + 1;
    cr = Plane.realParts(size);
    whiteRow = new byte[rowBytes];
    blackRow = new byte[rowBytes];
    Arrays.fill(blackRow, (byte) 0xff);
    store = new MirrorStore(mirrorBudget);
  }

  /** Surveys bands from the top until the choice is made, and then takes it up. Call it first. */
  void await(KernelChoice choice) throws InterruptedIOException {
    Survey survey = new Survey(size, cr, bandRows / Strip.ROWS);
    for (int top = 0; top < upperRows && choice.isAlive(); top = end(top)) {
      store.offer(top, survey.of(top, end(top)));
    }
    if (choice.isVectors()) {
      crForVectors = Vectorised.inLaneOrder(cr);
    }
  }

  @Override
  public int maxRows() {
    return bandRows;
  }

  @Override
  public int end(int first) {
    return first < upperRows ? Math.min(upperRows, first + bandRows) : size - upperBand(first) + 1;
  }

  /** The first row of the upper band that holds row y or its mirror image. */
  private int upperBand(int y) {
    return upperRow(y) / bandRows * bandRows;
  }

  private int upperRow(int y) {
    return y < upperRows ? y : size - y;
  }

  @Override
  public Painter painter() {
    return crForVectors == null
        ? new StripPainter(new ArrayKernel(), cr)
        : new StripPainter(new AllStepsKernel(rowBytes), crForVectors);
  }

  private final class StripPainter implements Painter {
    private final Survey survey = new Survey(size, cr, bandRows / Strip.ROWS);
    private final RowKernel kernel;
    private final double[] kernelCr;

    /** The real parts of a strip's undecided columns, packed together for the kernel. */
    private double[] points = new double[0];

    private byte[] scratch = new byte[0];

    StripPainter(RowKernel kernel, double[] kernelCr) {
      this.kernel = kernel;
      this.kernelCr = kernelCr;
    }

    @Override
    public void paint(int first, int end, byte[] band) {
      int top = upperBand(first);
      Strip[] strips = store.take(top);
      if (strips == null) {
        strips = survey.of(top, end(top));
      }
      int gathered = -1;
      for (int y = first; y < end; y++) {
        int index = (upperRow(y) - top) / Strip.ROWS;
        Strip strip = strips[index];
        int offset = (y - first) * rowBytes;
        if (index == gathered) {
          // The same proved colours as the row before; its iterated bytes are overwritten below.
          System.arraycopy(band, offset - rowBytes, band, offset, rowBytes);
        } else {
          strip.paintProved(whiteRow, blackRow, band, offset);
          gather(strip.undecided());
          gathered = index;
        }
        strip.paintIterated(iterated(strip, y), band, offset);
      }
      if (first < upperRows) {
        store.offer(top, strips);
      }
    }

    private void gather(int[] columns) {
      if (scratch.length < columns.length) {
        scratch = new byte[2 * columns.length];
        points = new double[8 * scratch.length + Plane.OVERRUN];
      }
      for (int i = 0; i < columns.length; i++) {
        System.arraycopy(kernelCr, 8 * columns[i], points, 8 * i, 8);
      }
    }

    /** The bytes of row y's undecided columns: its mirror image's, or freshly iterated. */
    private byte[] iterated(Strip strip, int y) {
      int row = upperRow(y) % Strip.ROWS;
      byte[] mirrored = strip.iterated()[row];
      if (mirrored != null) {
        return mirrored;
      }
      int count = strip.undecided().length;
      double ci = Plane.imaginary(y, size);
      kernel.iterate(points, count, ci, scratch, 0);
      if (ci == -Plane.imaginary(size - y, size)) {
        strip.iterated()[row] = Arrays.copyOf(scratch, count);
      }
      return scratch;
    }
  }
}
