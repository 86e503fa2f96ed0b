package mandelbrot.internal.variant.certified;

import java.io.IOException;
import mandelbrot.internal.image.Sink;
import mandelbrot.internal.render.BandScheduler;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;

/**
 * Does not iterate what it can prove. Most of the picture lies in large areas of one colour; {@link
 * Survey} proves those tile by tile, and only the pixels along the set's boundary are left.
 *
 * <p>The lower half reuses the upper half's proofs. It reuses iterated pixels too, but only in rows
 * whose imaginary parts are exact negatives, which is about half of them.
 */
public final class Certified implements Renderer {
  /**
   * Enough to mirror all of a picture of 160000 pixels a side. Past it, bands are computed twice.
   */
  private static final long MIRROR_BUDGET = 56L << 20;

  /** Higher bands allow larger tiles, but near the boundary those are split anyway. */
  private static final int BAND_ROWS = 64;

  private final int size;
  private final Settings settings;
  private final long mirrorBudget;

  /** For a picture of that size. */
  public Certified(int size, Settings settings) {
    this(size, settings, Math.min(MIRROR_BUDGET, Runtime.getRuntime().maxMemory() / 4));
  }

  Certified(int size, Settings settings, long mirrorBudget) {
    this.size = size;
    this.settings = settings;
    this.mirrorBudget = mirrorBudget;
  }

  @Override
  public void render(Sink raster) throws IOException {
    int threads = settings.threads();
    int rows = BandScheduler.affordableRows(size, threads, BAND_ROWS, Strip.ROWS);
    BandScheduler.render(
        size, threads, new MirroredBands(size, rows, mirrorBudget, settings), raster);
  }
}
