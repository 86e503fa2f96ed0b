package mandelbrot.internal.render.variant.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * Calls {@link VectorTile} until it is seen to run as vector code, or clearly never will.
 *
 * <p>The JIT compiles a method after some number of calls, however short they are, so these calls
 * take few steps.
 *
 * <p>Where the JVM lacks an instruction or a compiler, it runs Java code in their place, which
 * gives the same result dozens of times more slowly. That code makes objects and the instructions
 * make none, so allocation tells them apart on a machine of any speed.
 */
final class WarmUp {
  /** With fewer steps, the JIT may take the loop for a minor part and keep vectors in memory. */
  private static final int STEPS = 5;

  /** A count rather than a time, so that a slow machine gets as far as a fast one. */
  private static final int USUAL_ROUNDS = 100_000;

  /** A busy machine may starve the compiler. So twice we wait for it, and add this many rounds. */
  private static final int EXTRA_ROUNDS = 20_000;

  /** On the heap, the vectors of this many rounds would take some hundred megabytes. */
  private static final int QUIET_ROUNDS = 3000;

  /** Asking the JVM about itself loads classes for tens of milliseconds, so it waits for doubt. */
  private static final long DOUBT_NANOS = 500_000_000;

  private WarmUp() {}

  /** Why the kernel's vectors are still objects on the heap; nothing once they are in registers. */
  static Optional<String> run() {
    VectorTile kernel = new VectorTile(new double[0]);
    Runtime runtime = Runtime.getRuntime();
    long start = System.nanoTime();
    ThreadMXBean threads = null; // until there is doubt
    long gauge = 0;
    int quiet = 0;
    for (int round = 0; round < USUAL_ROUNDS + 2 * EXTRA_ROUNDS; round++) {
      if (round >= USUAL_ROUNDS && round % EXTRA_ROUNDS == 0) {
        awaitOtherThreads();
      }
      // Once all seems well, more steps would show up any object that the loop still makes.
      kernel.practise(STEPS + quiet / 64);
      // Free memory costs nothing to read, and changes whenever any thread has allocated a few
      // megabytes. Other threads allocate too, so when in doubt count only this thread's bytes.
      long now = threads == null ? runtime.freeMemory() : threads.getCurrentThreadAllocatedBytes();
      quiet = now == gauge ? quiet + 1 : 0;
      gauge = now;
      if (quiet == QUIET_ROUNDS) {
        return Optional.empty();
      }
      boolean late = round > USUAL_ROUNDS / 2 || System.nanoTime() - start > DOUBT_NANOS;
      if (late && threads == null && ModuleLayer.boot().findModule("jdk.management").isPresent()) {
        Optional<String> hindrance = hindrance();
        if (hindrance.isPresent()) {
          return hindrance;
        }
        threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      }
    }
    return Optional.of("its JIT leaves the vectors on the heap");
  }

  /** Sleeps until the process has used no CPU time for half a second, or for 15 s at most. */
  static void awaitOtherThreads() {
    Optional<Duration> before = Optional.empty();
    for (int naps = 0; naps < 30; naps++) {
      Optional<Duration> now = ProcessHandle.current().info().totalCpuDuration();
      if (naps > 0 && now.equals(before)) {
        return;
      }
      before = now;
      LockSupport.parkNanos(500_000_000);
    }
  }

  /** The setting that keeps this JVM from ever compiling vector code, if it has one. */
  private static Optional<String> hindrance() {
    try {
      HotSpotDiagnosticMXBean vm =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      String level = vm.getVMOption("TieredStopAtLevel").getValue();
      String bytes = vm.getVMOption("MaxVectorSize").getValue();
      if (vm.getVMOption("UseCompiler").getValue().equals("false")) {
        return Optional.of("it only interprets, as with -Xint");
      } else if (Integer.parseInt(level) < 4) {
        return Optional.of("-XX:TieredStopAtLevel=" + level + " turns off its C2 compiler");
      } else if (Integer.parseInt(bytes) < 2 * Double.BYTES) {
        return Optional.of("-XX:MaxVectorSize=" + bytes + " leaves no room for two doubles");
      }
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of("it is not HotSpot with the C2 compiler");
    }
  }
}
