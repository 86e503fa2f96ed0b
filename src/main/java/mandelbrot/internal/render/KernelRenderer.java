package mandelbrot.internal.render;

import java.io.IOException;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.image.Sink;

/** A variant that runs one {@link RowKernel} over every row, on all threads. */
public abstract class KernelRenderer implements Renderer {
  /** Small enough to share the work evenly, large enough that locks and writes cost nothing. */
  private static final int BAND_BYTES = 64 * 1024;

  private final int size;
  private final int threads;

  /** For a picture of that size. */
  protected KernelRenderer(int size, int threads) {
    this.size = size;
    this.threads = threads;
  }

  /** A kernel for the calling thread. */
  protected abstract RowKernel kernel();

  @Override
  public final void render(Sink raster) throws IOException {
    double[] cr = Plane.realParts(size);
    int rowBytes = Pbm.rowBytes(size);
    Bands bands =
        new Bands() {
          @Override
          public int maxRows() {
            return Math.max(1, Math.min(BAND_BYTES / rowBytes, size / (8 * threads)));
          }

          @Override
          public Painter painter() {
            RowKernel kernel = kernel();
            return new Painter() {
              @Override
              public void paint(int first, int end, byte[] band) {
                for (int y = first; y < end; y++) {
                  double ci = Plane.imaginary(y, size);
                  kernel.iterate(cr, rowBytes, ci, band, (y - first) * rowBytes);
                }
              }
            };
          }
        };
    BandScheduler.render(size, threads, bands, raster);
  }
}
