package mandelbrot.internal.startup;

import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.variant.simd.VectorGate;

/** The JVM flags that go with a start-up cache. The launcher passes them on as a file. */
final class CacheFlags {
  /** From Java 25 on, a cache can hold classes that are already linked. */
  static final boolean AHEAD_OF_TIME = Runtime.version().feature() >= 25;

  private static final double USUAL_CALLS = 5000;

  private CacheFlags() {}

  /** Returns the flags, and writes the jar that they may name. */
  static List<String> prepare(Path vectorJar) throws IOException {
    // Java can cache exports and opens that are given as flags, but not those of a manifest.
    List<String> flags = new ArrayList<>(Build.manifestFlags(Build.location()));
    // Spares generating classes for the few reflective calls of a render, and JNA running ldconfig.
    flags.add("-Djdk.reflect.useNativeAccessorOnly=true");
    flags.add("-Djna.platform.library.path=");
    // The vector kernel keeps within its arrays, and a check for each vector would cost registers.
    flags.add("-Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0");
    if (AHEAD_OF_TIME) {
      // No machine code in the cache: computers may share a home directory.
      flags.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching"));
    }
    // The copy rests on Java 25's internals, and has been tried with no other version.
    if (Runtime.version().feature() == 25) {
      BootJar.write(vectorJar);
      flags.add("-Xbootclasspath/a:" + vectorJar);
      // What the module would be given: the internals that it calls, and its support in C2.
      for (String internal : List.of("foreign", "misc", "util", "vm.vector")) {
        flags.add("--add-exports=java.base/jdk.internal." + internal + "=ALL-UNNAMED");
      }
      flags.add("-XX:+UnlockExperimentalVMOptions");
      for (String support : List.of("Support", "Reboxing", "AggressiveReboxing")) {
        flags.add("-XX:+EnableVector" + support);
      }
    } else {
      Files.createFile(vectorJar);
    }
    return flags;
  }

  /** Writes an argument file for {@code java}. */
  static void write(Path file, List<String> flags) throws IOException {
    List<String> lines = new ArrayList<>(List.of("# Made at " + Instant.now()));
    for (String flag : flags) {
      lines.add('"' + flag.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"');
    }
    Files.write(file, lines, Charset.forName(System.getProperty("native.encoding")));
  }

  /**
   * Turns every {@link JitHint} in that jar into flags, so that renaming a method cannot lose one.
   * They assume both of HotSpot's compilers.
   */
  static List<String> hints(Path jar) throws IOException {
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
      Class<?> type = Class.forName(className, false, CacheFlags.class.getClassLoader());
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
