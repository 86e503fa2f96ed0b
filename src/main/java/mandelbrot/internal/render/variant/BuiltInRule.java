package mandelbrot.internal.render.variant;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.cuda.Cuda;
import mandelbrot.internal.render.variant.simd.VectorGate;

/** What `auto` expects of a machine that has no plan. The figures are rounded from measurements. */
final class BuiltInRule {
  /** Up to here the plain loop is done before anything cleverer has been compiled. */
  private static final int TINY = 250;

  /** From this size on, the proofs of `certified` repay their cost, and it beats `machine-code`. */
  private static final int LARGE = 2500;

  /** Compiling a SIMD kernel, or the proofs, pays off from this many pixels a thread. */
  private static final double PIXELS_FOR_SIMD = 8e5;

  /** A slow start of the Vector API pays off from this many pixels a thread. */
  private static final double PIXELS_FOR_VECTORS = 1.5e7;

  /** Loading the driver and creating a context. */
  private static final double GPU_START_SECONDS = 0.6;

  /** One thread's pixels a second under game rules. */
  private static final double SCALAR_RATE = 4e7;

  private static final double VECTOR_RATE = 2e8;

  /** The one thread that writes limits any CPU variant to this many pixels a second. */
  private static final double WRITE_RATE = 4e10;

  /** `certified` takes this many seconds of one thread, times the size to the power of 1.5. */
  private static final double BOUNDARY_SECONDS = 6e-8;

  private BuiltInRule() {}

  /** The variants worth trying before the plain loop, fastest first. */
  static List<Registry> ranking(int size, Settings settings) {
    List<Registry> ranking = new ArrayList<>();
    if (size <= TINY) {
      return ranking;
    }
    double pixels = (double) size * size;
    int threads = settings.cores();
    double cpuSeconds = 3 * pixels / SCALAR_RATE;
    if (settings.allows(Source.THREADS)) {
      boolean large = pixels / threads > PIXELS_FOR_SIMD;
      if (large && settings.allows(Source.SHORTCUTS)) {
        ranking.add(Registry.CERTIFIED);
        cpuSeconds = BOUNDARY_SECONDS * size * Math.sqrt(size) / threads + pixels / WRITE_RATE;
      } else if (large && settings.allows(Source.SIMD)) {
        if (pixels / threads > PIXELS_FOR_VECTORS || VectorGate.opensQuickly()) {
          ranking.add(Registry.VECTOR);
        }
        ranking.add(Registry.AUTO_VECTORISED);
        cpuSeconds = pixels / threads / VECTOR_RATE;
      } else {
        cpuSeconds = pixels / threads / SCALAR_RATE;
        ranking.add(Registry.UNROLLED_DOUBLES);
      }
    }
    if (settings.sources().containsAll(Registry.MACHINE_CODE.needs())) {
      // If machine-code cannot run here, the rest of the ranking still holds.
      boolean proofsPay = size >= LARGE && ranking.contains(Registry.CERTIFIED);
      ranking.add(proofsPay ? 1 : 0, Registry.MACHINE_CODE);
    }
    if (settings.allows(Source.CUDA) && gpuBeats(cpuSeconds, pixels, settings)) {
      ranking.add(0, Registry.CUDA);
    }
    return ranking;
  }

  /** Asking the driver takes time, so it is asked only when the GPU could win by a margin. */
  private static boolean gpuBeats(double cpuSeconds, double pixels, Settings settings) {
    if (cpuSeconds < 1.5 * GPU_START_SECONDS || !Host.mayHaveGpu()) {
      return false;
    }
    OptionalDouble rate = Cuda.HERE.pixelsPerSecond(settings);
    return rate.isPresent() && GPU_START_SECONDS + pixels / rate.getAsDouble() < cpuSeconds;
  }
}
