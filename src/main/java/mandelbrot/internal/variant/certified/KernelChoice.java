package mandelbrot.internal.variant.certified;

import java.io.InterruptedIOException;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.variant.simd.Vectorised;

/**
 * Decides what iterates the undecided pixels. The kernel of {@code vector} is up to twice as fast
 * as {@link ArrayKernel}, but takes a fifth of a second to compile. Where that pays, this thread
 * sees to it, while the renderer gets on with its proofs.
 */
final class KernelChoice extends Thread {
  /** The boundary's pixels grow as size^1.5. Vectors pay from this much of that for each core. */
  private static final double ENOUGH_BOUNDARY = 4e6;

  private volatile boolean vectors;

  private KernelChoice() {
    super("mandelbrot-warm-up");
    setDaemon(true);
  }

  static KernelChoice begin(int size, Settings settings) {
    KernelChoice choice = new KernelChoice();
    if (settings.allows(Source.SIMD)
        && size * Math.sqrt(size) / settings.cores() >= ENOUGH_BOUNDARY) {
      choice.start();
    }
    return choice;
  }

  @Override
  public void run() {
    try {
      Vectorised.prepare(Log.SILENT);
      vectors = true;
    } catch (UnavailableException e) {
      vectors = false;
    }
  }

  /** Waits for the decision. */
  boolean isVectors() throws InterruptedIOException {
    try {
      join();
      return vectors;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the render was interrupted");
    }
  }
}
