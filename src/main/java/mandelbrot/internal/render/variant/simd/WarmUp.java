package mandelbrot.internal.render.variant.simd;

import java.util.Optional;

/**
 * Calls {@link VectorTile} until it is seen to run as vector code, or clearly never will.
 *
 * <p>The JIT compiles a method after some number of calls, however short they are, so these calls
 * take few steps.
 */
final class WarmUp {
  /**
   * With fewer steps, the JIT may take the loop for a minor part, and keep its vectors in memory.
   */
  private static final int STEPS = 5;

  /** A count rather than a time, so that a slow machine gets as far as a fast one. */
  private static final int USUAL_ROUNDS = 100_000;

  /** A busy machine may starve the compiler. So twice we wait for it, and add this many rounds. */
  private static final int EXTRA_ROUNDS = 20_000;

  /** On the heap, the vectors of this many rounds would take some hundred megabytes. */
  private static final int QUIET_ROUNDS = 3000;

  /** Asking the JVM about itself takes a while, so that waits until there is cause for doubt. */
  private static final long DOUBT_NANOS = 500_000_000;

  private WarmUp() {}

  /** Why the kernel's vectors are still objects on the heap; nothing once they are in registers. */
  static Optional<String> run() {
    VectorTile kernel = new VectorTile(new double[0]);
    long start = System.nanoTime();
    boolean doubted = false;
    long gauge = 0;
    int quiet = 0;
    for (int round = 0; round < USUAL_ROUNDS + 2 * EXTRA_ROUNDS; round++) {
      if (round >= USUAL_ROUNDS && round % EXTRA_ROUNDS == 0) {
        Jit.awaitOtherThreads();
      }
      // Once all seems well, more steps would show up any object that the loop still makes.
      kernel.practise(STEPS + quiet / 64);
      // Other threads allocate too, so when in doubt count only this thread's bytes.
      long now = doubted ? Jit.allocatedByThisThread() : Jit.heapGauge();
      quiet = now == gauge ? quiet + 1 : 0;
      gauge = now;
      if (quiet == QUIET_ROUNDS) {
        return Optional.empty();
      }
      boolean late = round > USUAL_ROUNDS / 2 || System.nanoTime() - start > DOUBT_NANOS;
      if (late && !doubted && Jit.canBeAsked()) {
        doubted = true;
        Optional<String> hindrance = Jit.hindrance();
        if (hindrance.isPresent()) {
          return hindrance;
        }
      }
    }
    return Optional.of("its JIT leaves the vectors on the heap");
  }
}
