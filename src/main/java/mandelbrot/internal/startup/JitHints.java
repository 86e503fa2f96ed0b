package mandelbrot.internal.startup;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.variant.simd.VectorGate;

/**
 * Turns every {@link JitHint} into flags for HotSpot, so that renaming a method cannot lose one.
 */
final class JitHints {
  private static final double USUAL_CALLS = 5000;

  private JitHints() {}

  /** For all variants in that jar. They assume both of HotSpot's compilers. */
  static List<String> flags(Path jar) throws IOException {
    List<String> flags = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
    VectorGate.load();
    // A method that is called fewer times than this is done sooner if it is never compiled.
    flags.addAll(
        List.of("-XX:Tier3InvocationThreshold=2000", "-XX:Tier3MinInvocationThreshold=1000"));
    // Nor is a loop compiled in the middle of a call, unless it has run for long.
    flags.add("-XX:Tier4BackEdgeThreshold=15000000");
    // C1 keeps no counts for a switch on a constant, as in the Vector API's bounds check. C2 would
    // conclude that no case is ever taken, and have to compile the vector kernel a second time.
    flags.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-UseSwitchProfiling"));
    try (JarFile file = new JarFile(jar.toFile())) {
      for (String entry : file.stream().map(JarEntry::getName).toList()) {
        if (entry.matches("mandelbrot/internal/render/(?!variant/cuda).*\\.class")) {
          for (Method method : methodsOf(entry.replace(".class", "").replace('/', '.'))) {
            flags.addAll(flags(method));
          }
        }
      }
    }
    return flags;
  }

  private static List<Method> methodsOf(String className) {
    try {
      return List.of(
          Class.forName(className, false, JitHints.class.getClassLoader()).getDeclaredMethods());
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return List.of(); // This Java lacks the Vector API.
    }
  }

  private static List<String> flags(Method method) {
    JitHint hint = method.getAnnotation(JitHint.class);
    if (hint == null) {
      return List.of();
    }
    String command =
        "-XX:CompileCommand=%s,"
            + method.getDeclaringClass().getName()
            + "::"
            + method.getName()
            + ",%s";
    return List.of(
        command.formatted(
            "CompileThresholdScaling",
            (Runtime.version().feature() == 25 ? hint.callsOnJdk25() : JitHint.CALLS)
                / USUAL_CALLS),
        switch (hint.value()) {
          // C2 gives up at once on so few nodes, and C1 then compiles the method without profiling.
          case QUICK -> command.formatted("MaxNodeLimit", 1);
          case AWAIT_OPTIMISING -> command.formatted("BackgroundCompilation", false);
        });
  }
}
