package mandelbrot.internal.variant.simd;

import mandelbrot.internal.render.UnavailableException;

/** Decides whether the Vector API can be used, and says why not. */
public final class VectorGate {
  static final String MODULE = "jdk.incubator.vector";

  private VectorGate() {}

  /** The width of the vectors that the variant uses here. */
  public static int bits() throws UnavailableException {
    open();
    return VectorKernel.bits();
  }

  static void open() throws UnavailableException {
    String mode = System.getProperty("java.vm.info", "");
    if (mode.contains("interpreted")
        || mode.contains("emulated-client")
        || System.getProperty("java.vm.name", "").contains("OpenJ9")) {
      throw new UnavailableException(
          "this JVM runs without the C2 compiler, so vectors would be far slower than scalar code",
          "Use a HotSpot JVM, without -Xint or -XX:TieredStopAtLevel");
    }
    try {
      // It is there with --add-modules, or with the launcher's copy on the boot class path.
      Class.forName(MODULE + ".Vector", false, VectorGate.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      loadLate();
    }
  }

  /**
   * {@code --add-modules} would slow the start of every variant and print a warning, so the module
   * is loaded here instead. This is an internal API, which the jar's manifest exports to us.
   */
  private static void loadLate() throws UnavailableException {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, MODULE);
    } catch (ReflectiveOperationException e) {
      throw new UnavailableException(
          "the module " + MODULE + " could not be loaded",
          "Use a full JDK, and give Java --add-modules=" + MODULE + " (JDK_JAVA_OPTIONS will do)");
    }
  }
}
