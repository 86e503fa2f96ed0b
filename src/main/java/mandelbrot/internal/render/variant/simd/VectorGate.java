package mandelbrot.internal.render.variant.simd;

import java.util.Optional;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a {@link VectorTile} only once it is seen to run as vector code. Until the JIT has
 * compiled it, it is far slower than scalar code, and threads that ran it would only take cores
 * from the compiler.
 */
public final class VectorGate {
  /** The Vector API's module. */
  public static final String MODULE = "jdk.incubator.vector";

  // A JVM needs only one warm-up.
  private static boolean warmedUp;
  private static Optional<String> whySlow = Optional.empty();

  private VectorGate() {}

  /** The kernel for a picture of that size, once it is compiled. */
  public static Tile kernel(int size, Log log) throws UnavailableException {
    open(log);
    return new VectorTile(Plane.realParts(size));
  }

  private static synchronized void open(Log log) throws UnavailableException {
    if (!warmedUp) {
      if (!load()) {
        String remedy = "Use a full JDK, and give Java --add-modules=%s (JDK_JAVA_OPTIONS will do)";
        throw new UnavailableException(
            "the module " + MODULE + " could not be loaded", remedy.formatted(MODULE));
      }
      log.stage("loaded the Vector API");
      whySlow = WarmUp.run();
      warmedUp = true;
    }
    if (whySlow.isPresent()) {
      throw new UnavailableException(
          "vectors would be far slower than scalar code in this JVM: " + whySlow.get(),
          "Use HotSpot with its default compiler settings, or the variant auto-vectorised");
    }
    log.stage("compiled the kernel for " + VectorTile.bits() + "-bit vectors");
  }

  /** The width of the vectors that the tile uses here. */
  public static int bits() throws UnavailableException {
    open(Log.SILENT);
    return VectorTile.bits();
  }

  /**
   * Whether opening takes no longer than compiling the array loops. That needs the API outside its
   * module, where Java can cache its classes.
   */
  public static boolean opensQuickly() {
    Class<?> api = api();
    return api != null && !api.getModule().isNamed();
  }

  /** Makes the Vector API's classes available, and returns whether it could. */
  public static boolean load() {
    // It is there with --add-modules, or with the launcher's copy on the boot class path.
    if (api() != null) {
      return true;
    }
    // --add-modules would slow the start of every variant and print a warning, so the module is
    // loaded here instead. This is an internal API, which the jar's manifest exports to us.
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, MODULE);
      return true;
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  private static @Nullable Class<?> api() {
    try {
      return Class.forName(MODULE + ".Vector", false, VectorGate.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      return null;
    }
  }
}
