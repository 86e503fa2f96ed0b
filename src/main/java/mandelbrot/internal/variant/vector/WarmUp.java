package mandelbrot.internal.variant.vector;

import java.util.concurrent.locks.LockSupport;

/**
 * Gets {@link VectorKernel} compiled as early and as cheaply as possible, once for each JVM.
 *
 * <p>The JIT compiles a method after some number of calls, however short they are. So this calls
 * the kernel in bursts that do almost nothing, and sleeps in between to leave the core to the
 * compiler.
 */
final class WarmUp {
  private static final int BURST = Integer.getInteger("burst", 100);

  /** Compiled, a burst takes a few microseconds. With boxed vectors it takes hundreds. */
  private static final long COMPILED_BURST_NANOS = BURST * 200L;

  /** A JVM that has not compiled the kernel by then is not going to. */
  private static final long PATIENCE_NANOS = 3_000_000_000L;

  private static volatile boolean finished;

  private WarmUp() {}

  static boolean isFinished() {
    return finished;
  }

  /** Does the warm-up, or waits for the thread that is doing it. */
  static synchronized void finish() {
    if (finished) {
      return;
    }
    VectorKernel kernel = new VectorKernel();
    long start = System.nanoTime();
    int n = 0;
    while (burstNanos(kernel) > COMPILED_BURST_NANOS
        && System.nanoTime() - start < PATIENCE_NANOS) {
      if (++n > Integer.getInteger("eager", 10)) {
        LockSupport.parkNanos(2_000_000);
      }
    }
    finished = true;
  }

  private static long burstNanos(VectorKernel kernel) {
    long start = System.nanoTime();
    for (int call = 0; call < BURST; call++) {
      kernel.rehearse(call % 4 == 0 ? 3 : 1);
    }
    return System.nanoTime() - start;
  }
}
