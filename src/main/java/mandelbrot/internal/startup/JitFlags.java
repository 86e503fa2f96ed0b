package mandelbrot.internal.startup;

import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.variant.simd.VectorGate;

/** The JVM flags that steer the JIT. They assume both of HotSpot's compilers. */
final class JitFlags {
  private static final double USUAL_CALLS = 5000;

  private JitFlags() {}

  /**
   * Turns every {@link JitHint} in that jar into flags, so that renaming a method cannot lose one.
   */
  static List<String> of(Path jar) throws IOException {
    List<String> flags = new ArrayList<>(List.of("-XX:CompileCommand=quiet"));
    VectorGate.load();
    // Starting up calls many methods a few hundred times, which is too few to repay compiling them.
    flags.addAll(
        List.of("-XX:Tier3InvocationThreshold=2000", "-XX:Tier3MinInvocationThreshold=1000"));
    // C2 compiles a loop in the middle of a call only if it has run for long.
    flags.add("-XX:Tier4BackEdgeThreshold=15000000");
    // C1 keeps no counts for a switch on a constant, as in the Vector API's bounds check. C2 would
    // conclude that no case is ever taken, and have to compile the vector kernel a second time.
    flags.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-UseSwitchProfiling"));
    try (JarFile file = new JarFile(jar.toFile())) {
      for (String entry : file.stream().map(JarEntry::getName).toList()) {
        if (entry.matches("mandelbrot/internal/render/(?!variant/cuda).*\\.class")) {
          flags.addAll(hintsIn(entry.replace(".class", "").replace('/', '.')));
        }
      }
    }
    return flags;
  }

  private static List<String> hintsIn(String className) {
    try {
      Class<?> type = Class.forName(className, false, JitFlags.class.getClassLoader());
      List<String> flags = new ArrayList<>(hints(type, className + "::*"));
      for (Method method : type.getDeclaredMethods()) {
        flags.addAll(hints(method, className + "::" + method.getName()));
      }
      return flags;
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return List.of(); // This Java lacks the Vector API.
    }
  }

  private static List<String> hints(AnnotatedElement marked, String methods) {
    JitHint hint = marked.getAnnotation(JitHint.class);
    if (hint == null) {
      return List.of();
    }
    String command = "-XX:CompileCommand=%s," + methods + ",%s";
    int calls = Runtime.version().feature() == 25 ? hint.callsOnJdk25() : JitHint.CALLS;
    return List.of(
        command.formatted("CompileThresholdScaling", calls / USUAL_CALLS),
        switch (hint.value()) {
          // C2 gives up at once on so few nodes, and C1 then compiles the method without profiling.
          case QUICK -> command.formatted("MaxNodeLimit", 1);
          case AWAIT_OPTIMISING -> command.formatted("BackgroundCompilation", false);
        });
  }
}
