package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.render.Bands;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.Kernel;

/**
 * Bands laid out so that each one in the lower half mirrors one in the upper half. Row y mirrors
 * row size - y; row 0 has no partner, and the middle row is its own.
 */
final class MirroredBands implements Bands {
  private final int size;
  private final int rowBytes;
  private final int bandRows;
  private final int upperRows;
  private final MirrorStore store;
  private final Kernel kernel;
  private final Prover prover;

  MirroredBands(int size, int bandRows, long mirrorBudget, Kernel kernel, Prover prover) {
    this.size = size;
    this.bandRows = bandRows;
    this.kernel = kernel;
    this.prover = prover;
    rowBytes = Pbm.rowBytes(size);
    upperRows = size / 2 + 1;
    store = new MirrorStore((upperRows + bandRows - 1) / bandRows, mirrorBudget);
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
    return new StripPainter();
  }

  @JitHint(QUICK)
  private final class StripPainter implements Painter {
    private final Survey survey = new Survey(size, prover.copy());
    private final Kernel ownKernel = kernel.copy();

    @Override
    public void paint(int first, int end, byte[] band) {
      int top = upperBand(first);
      boolean mirrored = first >= upperRows;
      Strip[] strips = store.take(top / bandRows);
      if (strips == null) {
        strips = compute(top);
      }
      if (!mirrored) {
        store.offer(top / bandRows, strips);
      }
      int previous = -1;
      for (int y = first; y < end; y++) {
        int row = upperRow(y) - top;
        int index = row / Strip.ROWS;
        int offset = (y - first) * rowBytes;
        if (index == previous) {
          // The same proved colours as the row before; its iterated bytes are overwritten below.
          System.arraycopy(band, offset - rowBytes, band, offset, rowBytes);
        } else {
          strips[index].paintProved(band, offset, rowBytes);
        }
        strips[index].paintIterated(row % Strip.ROWS, mirrored, band, offset);
        previous = index;
      }
    }

    private Strip[] compute(int top) {
      Survey.Proved[] proved = survey.of(top, end(top));
      Strip[] strips = new Strip[proved.length];
      for (int i = 0; i < strips.length; i++) {
        strips[i] = new Strip(top + i * Strip.ROWS, size, proved[i], ownKernel);
      }
      return strips;
    }
  }
}
