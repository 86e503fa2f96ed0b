package mandelbrot.internal.startup;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.render.variant.simd.VectorGate;

/**
 * A jar for the boot class path, with copies of the classes that Java's ahead-of-time cache would
 * not take from where they are.
 */
final class BootJar {
  /** Where a class file has the low byte of its version, and the lowest that the cache takes. */
  private static final int VERSION_OFFSET = 7, JAVA_6 = 50;

  private BootJar() {}

  /** Only the commands need the libraries, and every start checks every byte of this file. */
  static void write(Path file, boolean forCommands) throws IOException {
    try (ZipOutputStream jar =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      jar.setLevel(Deflater.BEST_SPEED);
      copyVectorApi(jar);
      if (forCommands) {
        copyOldLibraries(jar);
      }
    }
  }

  /** The cache takes nothing from an incubator module. This Java may lack it. */
  private static void copyVectorApi(ZipOutputStream jar) throws IOException {
    Optional<ModuleReference> module = ModuleFinder.ofSystem().find(VectorGate.MODULE);
    if (module.isPresent()) {
      try (ModuleReader reader = module.get().open()) {
        for (String name : reader.list().filter(name -> name.startsWith("jdk/")).toList()) {
          jar.putNextEntry(new ZipEntry(name));
          reader.open(name).orElseThrow().transferTo(jar);
        }
      }
    }
  }

  /**
   * These are built for Java 5. Java 6's classes differ only by optional hints for the verifier,
   * which the boot class path does not need.
   */
  private static void copyOldLibraries(ZipOutputStream jar) throws IOException {
    try (JarFile own = new JarFile(Build.location())) {
      for (JarEntry entry :
          own.stream()
              .filter(one -> one.getName().matches("(picocli|org/apache/commons/math3)/.*\\.class"))
              .toList()) {
        byte[] bytes = own.getInputStream(entry).readAllBytes();
        bytes[VERSION_OFFSET] = (byte) Math.max(JAVA_6, bytes[VERSION_OFFSET]);
        jar.putNextEntry(new ZipEntry(entry.getName()));
        jar.write(bytes);
      }
    }
  }
}
