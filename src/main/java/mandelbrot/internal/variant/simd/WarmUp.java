package mandelbrot.internal.variant.simd;

import static mandelbrot.internal.variant.simd.VectorKernel.BLOCK;
import static mandelbrot.internal.variant.simd.VectorKernel.FEWEST_STEPS;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import mandelbrot.internal.machine.Build;

/**
 * Gets {@link VectorKernel} compiled as early and as cheaply as possible, once for each JVM.
 *
 * <p>The JIT compiles a method after some number of calls, however short they are. So this calls
 * the kernel in bursts, on a made-up row of three blocks. They take every branch: C2 leaves out one
 * that was never taken, and would have to compile the kernel again when the picture took it.
 */
final class WarmUp {
  private static final int LAST_STEP = 8;

  /** A block that is left undecided, a black one and a white one. */
  private static final int[] STEPS = {FEWEST_STEPS, LAST_STEP, FEWEST_STEPS};

  private static final int BURST = 10;

  /** With the launcher's lowered threshold, this many bursts queue the kernel for C2. */
  private static final int EAGER_BURSTS = 25;

  /** Compiled, a call takes well under half a microsecond. With boxed vectors it takes several. */
  private static final long COMPILED_BURST_NANOS = BURST * 500L;

  private static final long PAUSE_NANOS = 3_000_000;

  /** A JVM that has not compiled the kernel by then is not going to. */
  private static final long PATIENCE_NANOS = 3_000_000_000L;

  private static boolean finished;

  private final VectorKernel kernel = new VectorKernel(LAST_STEP);
  private final double[] cr = new double[STEPS.length * BLOCK];
  private final byte[] row = new byte[cr.length];

  private WarmUp() {
    Arrays.fill(cr, 2 * BLOCK, cr.length, 4.0);
  }

  /** Does the warm-up, or waits for the thread that is doing it. */
  static synchronized void finish() {
    if (finished) {
      return;
    }
    boolean thresholdIsLow = Build.launcher().isPresent();
    WarmUp warmUp = new WarmUp();
    long start = System.nanoTime();
    for (int burst = 1; System.nanoTime() - start < PATIENCE_NANOS; burst++) {
      if (warmUp.burstNanos() < COMPILED_BURST_NANOS) {
        break;
      }
      // More calls would only queue the boxed code for compiling too, and take a core from C2.
      if (thresholdIsLow && burst >= EAGER_BURSTS) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
    finished = true;
  }

  /** Paints the whole row once, which also wakes the caches, and times calls for its last block. */
  private long burstNanos() {
    int undecided = kernel.paint(cr, STEPS, 0, STEPS.length, row);
    kernel.paint(cr, STEPS, undecided + 1, STEPS.length, row);
    long start = System.nanoTime();
    for (int call = 0; call < BURST; call++) {
      kernel.paint(cr, STEPS, STEPS.length - 1, STEPS.length, row);
    }
    return System.nanoTime() - start;
  }
}
