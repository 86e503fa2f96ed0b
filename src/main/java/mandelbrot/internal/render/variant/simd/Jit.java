package mandelbrot.internal.render.variant.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * What the JVM does with vector code. Where it lacks an instruction or a compiler, it runs Java
 * code in their place, which gives the same result dozens of times more slowly. That code makes
 * objects and the instructions make none, so allocation tells them apart on a machine of any speed.
 */
final class Jit {
  /** Loaded on first use. */
  private static final class Threads {
    static final ThreadMXBean BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  }

  private Jit() {}

  /**
   * A figure that changes whenever any thread has allocated a few megabytes, or less. It costs
   * nothing to read, while {@link #allocatedByThisThread} first loads classes for tens of
   * milliseconds.
   */
  static long heapGauge() {
    return Runtime.getRuntime().freeMemory();
  }

  /** Whether this Java has the module that the next method and {@link #hindrance} need. */
  static boolean canBeAsked() {
    return ModuleLayer.boot().findModule("jdk.management").isPresent();
  }

  static long allocatedByThisThread() {
    return Threads.BEAN.getCurrentThreadAllocatedBytes();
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
  static Optional<String> hindrance() {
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
