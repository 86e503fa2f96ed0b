package mandelbrot.internal.render.variant.certified;

import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.render.Bands;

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
  private final Prover prover;

  MirroredBands(int size, int bandRows, long mirrorBudget, Prover prover) {
    this.size = size;
    this.bandRows = bandRows;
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
    return Math.min(y, size - y) / bandRows * bandRows;
  }

  @Override
  public Painter painter() {
    Survey survey = new Survey(size, prover.copy());
    return new Painter() {
      @Override
      public void paint(int first, int end, byte[] band) {
        int top = upperBand(first);
        Strip[] strips = store.take(top / bandRows);
        if (strips == null) {
          strips = survey.of(top, end(top));
        }
        if (first < upperRows) {
          store.offer(top / bandRows, strips);
          paintStrips(strips, band, 0, rowBytes, end - first);
        } else {
          // In the last band, this is the image of row 0, which is painted but not written.
          int bottom = size - top - first;
          paintStrips(strips, band, bottom * rowBytes, -rowBytes, bottom + 1);
        }
      }
    };
  }

  private static void paintStrips(Strip[] strips, byte[] band, int start, int down, int rows) {
    for (int row = 0; row < rows; row += Strip.ROWS) {
      strips[row / Strip.ROWS].paint(
          band, start + row * down, down, Math.min(Strip.ROWS, rows - row));
    }
  }
}
