package mandelbrot.internal.variant.simd;

import mandelbrot.internal.render.KernelRenderer;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.RowKernel;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;

/**
 * SIMD on all cores, through the Vector API. {@link VectorKernel} holds the arithmetic.
 *
 * <p>Until the JIT has compiled the kernel, every vector is an object on the heap, and the kernel
 * is far slower than scalar code. Threads that ran it then would only take cores from the compiler,
 * so no row is started before {@link WarmUp} is done.
 */
public final class Vectorised extends KernelRenderer {
  private final int size;

  /** Fails if this JVM cannot run vector code well. */
  public Vectorised(int size, Settings settings) throws UnavailableException {
    super(size, settings.threads());
    this.size = size;
    prepare(settings.log());
  }

  /** Returns when the kernel is compiled, or fails as the constructor does. */
  public static void prepare(Log log) throws UnavailableException {
    VectorGate.open();
    log.stage("loaded the Vector API");
    WarmUp.finish();
    log.stage("compiled the kernel for " + VectorKernel.bits() + "-bit vectors");
  }

  /**
   * The real parts as the kernel takes them, each eight in reverse: a mask has its first lane in
   * the lowest bit, but PBM has its first pixel in the highest.
   */
  public static double[] inLaneOrder(double[] cr) {
    double[] reordered = new double[cr.length];
    for (int x = 0; x < cr.length; x++) {
      reordered[x ^ 7] = cr[x];
    }
    return reordered;
  }

  @Override
  protected RowKernel kernel() {
    return new GuessingKernel(size);
  }

  @Override
  protected double[] realParts() {
    return inLaneOrder(super.realParts());
  }
}
