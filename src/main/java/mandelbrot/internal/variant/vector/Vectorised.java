package mandelbrot.internal.variant.vector;

import mandelbrot.internal.render.ArrayKernel;
import mandelbrot.internal.render.KernelRenderer;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.RowKernel;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import org.jspecify.annotations.Nullable;

/**
 * SIMD on all cores. {@link VectorKernel} holds the arithmetic; this class hides its slow start.
 *
 * <p>Until the JIT has compiled the kernel, every vector is an object on the heap and the kernel is
 * a hundred times slower than it will be. So one thread leaves its core to the compiler, while the
 * others make a start with {@link ArrayKernel}. They get no further than the middle of the picture
 * that way, so the vector code runs, and is what gets verified, at every size.
 */
public final class Vectorised extends KernelRenderer {
  private final Log log;

  /** Fails if this JVM cannot run vector code well. */
  public Vectorised(int size, Settings settings) throws UnavailableException {
    super(size, settings.threads());
    VectorGate.open();
    log = settings.log();
    log.stage("loaded the Vector API");
  }

  @Override
  protected RowKernel kernel(boolean last) {
    if (last) {
      WarmUp.finish();
      log.stage("warmed up the kernel");
    }
    return new RowKernel() {
      private final RowKernel standIn = new ArrayKernel();
      private @Nullable RowKernel vectors;

      @Override
      public void iterate(double[] cr, int bytes, double ci, byte[] out, int offset) {
        if (vectors == null && (ci >= 0 || WarmUp.isFinished())) {
          WarmUp.finish();
          vectors = new VectorKernel();
          log.stage("a thread runs " + VectorKernel.bits() + "-bit vectors from here on");
        }
        (vectors == null ? standIn : vectors).iterate(cr, bytes, ci, out, offset);
      }
    };
  }
}
