package mandelbrot.internal.render.variant.simd;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Copies the running JDK's Vector API into a jar. The launcher puts that on the boot class path:
 * Java's ahead-of-time cache takes classes from there, but none from an incubator module.
 */
public final class ModuleCopy {
  /** The copy rests on Java 25's internals, and has been tried with no other version. */
  public static final boolean WORKS = Runtime.version().feature() == 25;

  private ModuleCopy() {}

  /**
   * Writes the jar, empty if this Java lacks the module. Returns the flags with which to use it.
   */
  public static List<String> write(Path file) throws IOException {
    Optional<ModuleReference> module = ModuleFinder.ofSystem().find(VectorGate.MODULE);
    try (ZipOutputStream jar =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      jar.setLevel(Deflater.BEST_SPEED);
      if (module.isPresent()) {
        copyClasses(module.get(), jar);
      }
    }
    List<String> flags = new ArrayList<>(List.of("-Xbootclasspath/a:" + file));
    // What the module would be given: the internals that it calls, and its support in C2.
    for (String internal : List.of("foreign", "misc", "util", "vm.vector")) {
      flags.add("--add-exports=java.base/jdk.internal." + internal + "=ALL-UNNAMED");
    }
    flags.add("-XX:+UnlockExperimentalVMOptions");
    for (String support : List.of("Support", "Reboxing", "AggressiveReboxing")) {
      flags.add("-XX:+EnableVector" + support);
    }
    return flags;
  }

  private static void copyClasses(ModuleReference module, ZipOutputStream jar) throws IOException {
    try (ModuleReader reader = module.open()) {
      for (String name : reader.list().filter(name -> name.startsWith("jdk/")).toList()) {
        jar.putNextEntry(new ZipEntry(name));
        try (InputStream in = reader.open(name).orElseThrow()) {
          in.transferTo(jar);
        }
      }
    }
  }
}
