package mandelbrot.internal.startup;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.machine.Build;

/** The JVM flags that go with a start-up cache. The launcher passes them on as a file. */
final class CacheFlags {
  /** From Java 25 on, a cache can hold classes that are already linked. */
  static final boolean AHEAD_OF_TIME = Runtime.version().feature() >= 25;

  private CacheFlags() {}

  /** Returns the flags, and writes the jar that they may name. */
  static List<String> prepare(Path vectorJar, boolean forCommands) throws IOException {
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
      BootJar.write(vectorJar, forCommands);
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
}
