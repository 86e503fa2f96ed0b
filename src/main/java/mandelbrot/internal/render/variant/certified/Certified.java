package mandelbrot.internal.render.variant.certified;

import java.io.IOException;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.BandScheduler;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.simd.ArrayTile;
import mandelbrot.internal.render.variant.simd.Tile;
import mandelbrot.internal.render.variant.simd.VectorGate;

/**
 * Does not iterate what it can prove. Most of the picture lies in large areas of one colour; {@link
 * Survey} proves those tile by tile, and only the pixels along the set's boundary are left.
 *
 * <p>The lower half reuses what was found in the upper half. It is not always its exact mirror
 * image, so a {@link Prover} answers for both.
 */
public final class Certified implements Renderer {
  /** Enough to mirror a picture of 160000 pixels a side. Past it, bands are computed twice. */
  private static final long MIRROR_BUDGET =
      Math.min(56L << 20, Runtime.getRuntime().maxMemory() / 4);

  /** Higher bands allow larger tiles, but near the boundary those are cut up anyway. */
  private static final int BAND_ROWS = 64;

  /**
   * The boundary grows as size^1.5. From this much boundary for each core, the Vector API repays
   * the time that it takes to start. That is far less if the start-up cache holds it.
   */
  private static final double ENOUGH_FOR_VECTORS = 1e7, ENOUGH_IF_CACHED = 2e5;

  private final int size;
  private final int threads;
  private final Prover prover;

  public Certified(int size, Settings settings) {
    this.size = size;
    threads = settings.threads();
    prover = prover(size, settings);
  }

  private static Prover prover(int size, Settings settings) {
    try {
      if (settings.allows(Source.SIMD) && settings.allows(Source.MACHINE_CODE)) {
        return MachineProver.open(size, settings.log());
      }
    } catch (UnavailableException e) {
      settings.log().stage("passed over machine code: " + e.getMessage());
    }
    return new JavaProver(size, kernel(size, settings));
  }

  private static Tile kernel(int size, Settings settings) {
    try {
      if (settings.allows(Source.SIMD) && vectorsPay(size * Math.sqrt(size) / settings.cores())) {
        return VectorGate.kernel(size, settings.log());
      }
    } catch (UnavailableException e) {
      settings.log().stage("passed over a faster kernel: " + e.getMessage());
    }
    settings.log().stage("chose the array loops");
    return new ArrayTile(Plane.realParts(size));
  }

  private static boolean vectorsPay(double boundary) {
    return boundary >= ENOUGH_FOR_VECTORS
        || (boundary >= ENOUGH_IF_CACHED && VectorGate.opensQuickly());
  }

  @Override
  public void render(Sink raster) throws IOException {
    int rows = BandScheduler.affordableRows(size, threads, BAND_ROWS, Strip.ROWS);
    BandScheduler.render(
        size, threads, new MirroredBands(size, rows, MIRROR_BUDGET, prover), raster);
  }
}
