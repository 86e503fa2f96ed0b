package mandelbrot.internal.variant.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/**
 * What the JVM does with vector code. Where it lacks an instruction or a compiler, it runs Java
 * code in their place, which gives the same result dozens of times more slowly. That code makes
 * objects and the instructions make none, so allocation tells them apart on a machine of any speed.
 */
final class Jit {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Jit() {}

  /** The bytes of all the objects that this thread has made. */
  static long allocated() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  /** Whether fused multiply-add is an instruction here; the stand-in computes in BigDecimal. */
  static boolean hasFma() {
    double linked = Math.fma(1.5, 2.0, allocated());
    long before = allocated();
    return Math.fma(1.5, 2.0, linked) > 0 && allocated() == before;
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
