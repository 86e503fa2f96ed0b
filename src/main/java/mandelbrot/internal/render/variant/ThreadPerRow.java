package mandelbrot.internal.render.variant;

import java.io.IOException;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.BandScheduler;
import mandelbrot.internal.render.Bands;
import mandelbrot.internal.render.Renderer;

/**
 * The plain loop on all cores: each row is a task of its own.
 *
 * <p>Rows share nothing, but the middle ones cost ten times as much as the outer ones, so a fixed
 * share for each thread would leave cores idle. Instead each thread takes the next row when it is
 * free, and {@link BandScheduler} puts the rows back in order.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record ThreadPerRow(int size, int threads, double[] cr) implements Renderer, Bands, Bands.Painter {
  @Override
  public void render(Sink raster) throws IOException {
    BandScheduler.render(size, threads, this, raster);
  }

  @Override
  public int maxRows() {
    return 1;
  }

  @Override
  public Painter painter() {
    return this;
  }

  @Override
  public void paint(int y, int end, byte[] row) {
    SingleThreaded.paintRow(cr, Plane.imaginary(y, size), row);
  }
}
