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
  private static final int BURST = 10;

  /** With the launcher's lowered threshold, this many bursts queue the kernel for C2. */
  private static final int EAGER_BURSTS = 20;

  /**
   * Compiled, a call takes well under this half microsecond. With boxed vectors it takes several.
   */
  private static final long COMPILED_BURST_NANOS = BURST * 500L;

  /** A JVM that has not compiled the kernel by then is not going to. */
  private static final long PATIENCE_NANOS = 3_000_000_000L;

  /** Pauses of 2 ms: together about twice as long as C2 takes over the kernel. */
  private static final int PAUSES = 60;

  private static boolean finished;

  private WarmUp() {}

  /** Does the warm-up, or waits for the thread that is doing it. */
  static synchronized void finish() {
    if (finished) {
      return;
    }
    VectorKernel kernel = new VectorKernel();
    long start = System.nanoTime();
    for (int burst = 1; System.nanoTime() - start < PATIENCE_NANOS; burst++) {
      if (burstNanos(kernel) < COMPILED_BURST_NANOS) {
        break;
      }
      // More calls now would only queue the boxed code for compiling too. But under plain
      // `java -jar` the threshold is far off, so the pauses stop after a while.
      if (burst > EAGER_BURSTS && burst < EAGER_BURSTS + PAUSES) {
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
