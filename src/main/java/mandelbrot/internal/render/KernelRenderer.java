package mandelbrot.internal.render;

import java.io.IOException;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.Sink;

/** Runs a {@link Kernel} over every pixel, band by band, on all threads. */
public final class KernelRenderer implements Renderer, Bands {
  private final int size;
  private final int threads;
  private final Kernel kernel;
  private final int rows;

  public KernelRenderer(int size, int threads, Kernel kernel) {
    this.size = size;
    this.threads = threads;
    this.kernel = kernel;
    // Several bands for each thread, so that all finish at about the same time.
    int wanted = Math.max(4, Math.min(kernel.maxRows(), size / (8 * threads)));
    rows = BandScheduler.affordableRows(size, threads, wanted, 4);
  }

  @Override
  public void render(Sink raster) throws IOException {
    BandScheduler.render(size, threads, this, raster);
  }

  @Override
  public int maxRows() {
    return rows;
  }

  @Override
  public Painter painter() {
    Kernel own = kernel.copy();
    return new Painter() {
      @Override
      public void paint(int first, int end, byte[] band) {
        double[] ci = new double[end - first];
        for (int y = first; y < end; y++) {
          ci[y - first] = Plane.imaginary(y, size);
        }
        own.iterate(ci, band);
      }
    };
  }
}
