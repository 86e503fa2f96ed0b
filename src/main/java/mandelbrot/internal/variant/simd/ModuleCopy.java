package mandelbrot.internal.variant.simd;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Copies the running JDK's Vector API into a jar. The launcher puts that on the boot class path:
 * Java's ahead-of-time cache takes classes from there, but none from an incubator module.
 */
public final class ModuleCopy {
  private ModuleCopy() {}

  /** Writes an empty jar if this Java lacks the module. */
  public static void write(Path file) throws IOException {
    Optional<ModuleReference> module = ModuleFinder.ofSystem().find(VectorGate.MODULE);
    try (ZipOutputStream jar =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      jar.setLevel(Deflater.BEST_SPEED);
      if (module.isPresent()) {
        copyClasses(module.get(), jar);
      }
    }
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
