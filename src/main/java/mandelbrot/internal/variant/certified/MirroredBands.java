package mandelbrot.internal.variant.certified;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.render.Bands;
import mandelbrot.internal.render.Settings;
import org.jspecify.annotations.Nullable;

/**
 * Bands laid out so that each one in the lower half mirrors one in the upper half. Row y mirrors
 * row size - y; row 0 has no partner, and the middle row is its own.
 */
final class MirroredBands implements Bands {
  /** Bounds the memory of the proofs that wait for the kernel, to a few megabytes. */
  private static final int MOST_ROWS_AHEAD = 16384;

  /** How many bands were computed, rather than copied from their mirror images. */
  final AtomicInteger computed = new AtomicInteger();

  private final int size;
  private final int rowBytes;
  private final int bandRows;
  private final int upperRows;
  private final double[] cr;
  private final byte[] whiteRow;
  private final byte[] blackRow;
  private final MirrorStore store;
  private final HeadStart headStart;

  /** The proofs that were made during the head start, for each band of the upper half. */
  private final Survey.Proved[] @Nullable [] provedAhead;

  private final AtomicInteger nextAhead = new AtomicInteger();

  MirroredBands(int size, int bandRows, long mirrorBudget, Settings settings) {
    headStart = new HeadStart(size, settings);
    this.size = size;
    this.bandRows = bandRows;
    rowBytes = Pbm.rowBytes(size);
    upperRows = size / 2 + 1;
    cr = Plane.realParts(size);
    whiteRow = new byte[rowBytes];
    blackRow = new byte[rowBytes];
    Arrays.fill(blackRow, (byte) 0xff);
    provedAhead = new Survey.Proved[(upperRows + bandRows - 1) / bandRows][];
    store = new MirrorStore(provedAhead.length, mirrorBudget);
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
    Survey survey = new Survey(size, cr, bandRows / Strip.ROWS);
    while (headStart.lasts()) {
      // From the axis up: the top has no long orbits, so the JIT would compile the proof twice.
      int ahead = nextAhead.getAndAdd(bandRows);
      int top = upperBand(upperRows - 1) - ahead;
      if (top < 0 || ahead >= MOST_ROWS_AHEAD) {
        break;
      }
      swapProofs(top, survey.of(top, end(top)));
    }
    return new StripPainter(survey, new Boundary(size, cr, headStart.tiles().create()));
  }

  /** An AtomicReferenceArray would give the JIT work while the render needs the cores. */
  private synchronized Survey.Proved @Nullable [] swapProofs(
      int top, Survey.Proved @Nullable [] proofs) {
    Survey.Proved[] old = provedAhead[top / bandRows];
    provedAhead[top / bandRows] = proofs;
    return old;
  }

  private final class StripPainter implements Painter {
    private final Survey survey;
    private final Boundary boundary;

    StripPainter(Survey survey, Boundary boundary) {
      this.survey = survey;
      this.boundary = boundary;
    }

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
          strips[index].paintProved(whiteRow, blackRow, band, offset);
        }
        strips[index].paintIterated(row % Strip.ROWS, mirrored, band, offset);
        previous = index;
      }
    }

    private Strip[] compute(int top) {
      computed.incrementAndGet();
      Survey.Proved[] proved = swapProofs(top, null);
      if (proved == null) {
        proved = survey.of(top, end(top));
      }
      Strip[] strips = new Strip[proved.length];
      for (int i = 0; i < strips.length; i++) {
        strips[i] = boundary.iterate(top + i * Strip.ROWS, proved[i]);
      }
      return strips;
    }
  }
}
