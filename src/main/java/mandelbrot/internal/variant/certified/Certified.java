package mandelbrot.internal.variant.certified;

import java.io.IOException;
import mandelbrot.internal.image.Sink;
import mandelbrot.internal.render.BandScheduler;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.variant.simd.Tiles;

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
  private final int threads;
  private final long mirrorBudget;
  private final Tiles tiles;

  /** For a picture of that size. */
  public Certified(int size, Settings settings) {
    this(size, settings, Math.min(MIRROR_BUDGET, Runtime.getRuntime().maxMemory() / 4));
  }

  Certified(int size, Settings settings, long mirrorBudget) {
    this.size = size;
    threads = settings.threads();
    this.mirrorBudget = mirrorBudget;
    tiles = tiles(settings);
  }

  private static Tiles tiles(Settings settings) {
    try {
      if (settings.allows(Source.SIMD)) {
        return Tiles.vectors(settings.log());
      }
    } catch (UnavailableException e) {
      settings.log().stage("passed over the Vector API: " + e.getMessage());
    }
    settings.log().stage("chose the array loops");
    return Tiles.ARRAYS;
  }

  @Override
  public void render(Sink raster) throws IOException {
    int rows = BandScheduler.affordableRows(size, threads, BAND_ROWS, Strip.ROWS);
    BandScheduler.render(size, threads, new MirroredBands(size, rows, mirrorBudget, tiles), raster);
  }
}
