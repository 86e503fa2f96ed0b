package mandelbrot.internal.compare.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.render.variant.simd.VectorGate;
import org.apache.commons.io.FileUtils;

/**
 * A program that gets a Java program's classes ready, and prints how to run them. It is started on
 * the JDK that will run those. If the Java program is at fault it prints why, and still exits with
 * 0, so any other ending is trouble of our own.
 */
public final class Compilation {
  private static final String VECTOR_FLAG = "--add-modules=" + VectorGate.MODULE;
  private static final String RESULT = "run with: ";

  /** A class file's version is its Java's plus this. */
  private static final int CLASS_VERSION_OFFSET = 44;

  /**
   * What it takes to run a program, and to compile it with javac.
   *
   * @param sources each source file, and the name that its public class asks for
   */
  record Result(String mainClass, boolean vectors, Map<String, String> sources) {
    List<String> flags() {
      return vectors ? List.of(VECTOR_FLAG) : List.of();
    }

    /** Its parts on one line, since loading a JSON library would slow every compilation. */
    private String encoded() {
      List<String> parts = new ArrayList<>(List.of(mainClass, "" + vectors));
      sources.forEach((source, name) -> parts.addAll(List.of(source, name)));
      return String.join("\0", parts);
    }

    private static Result decode(String line) {
      String[] parts = line.split("\0", -1);
      Map<String, String> sources = new LinkedHashMap<>();
      for (int i = 2; i + 1 < parts.length; i += 2) {
        sources.put(parts[i], parts[i + 1]);
      }
      return new Result(parts[0], Boolean.parseBoolean(parts[1]), sources);
    }
  }

  private Compilation() {}

  /** A jar needs no compiler, and leaves the directory {@code classes} alone. */
  static Launch launch(Jdk jdk, Path program, String classes, List<String> compilerFlags) {
    List<String> command =
        jdk.cachedHelper("compile").orElseGet(() -> jdk.helper(Compilation.class, List.of()));
    command.addAll(List.of(program.toString(), classes));
    command.addAll(compilerFlags);
    return new Launch(command, Map.of(), Preparations.STEP_TIMEOUT).inOurLocale();
  }

  /** The result among whatever else the JVM printed; none if the program is at fault. */
  static Optional<Result> resultIn(String output) {
    return output
        .lines()
        .filter(line -> line.startsWith(RESULT))
        .findFirst()
        .map(line -> Result.decode(line.substring(RESULT.length())));
  }

  public static void main(String[] args) {
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    Path program = Path.of(args[0]);
    Path classes = Path.of(args[1]);
    try {
      out.println(
          RESULT
              + (JavaProgram.isJar(program)
                      ? inspect(program)
                      : compile(program, classes, List.of(args).subList(2, args.length)))
                  .encoded());
    } catch (Javac.CannotWriteException e) {
      out.println(e.getMessage());
      System.exit(1);
    } catch (IOException e) {
      out.println(FileErrors.cause(e));
    }
  }

  private static Result compile(Path program, Path classes, List<String> flags) throws IOException {
    Javac.Compiled compiled = new Javac(classes, flags).compile(program);
    boolean vectors = false;
    for (File file : FileUtils.listFiles(classes.toFile(), null, /* recursive= */ true)) {
      vectors |= usesVectors(Files.readAllBytes(file.toPath()));
    }
    return new Result(compiled.mains().get(0), vectors, compiled.sources());
  }

  private static Result inspect(Path jar) throws IOException {
    // As under java -jar, the loader also looks in the manifest's Class-Path.
    try (JarFile file = new JarFile(jar.toFile());
        URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      Manifest manifest = requireNonNullElse(file.getManifest(), new Manifest());
      String main = manifest.getMainAttributes().getValue("Main-Class");
      if (main == null) {
        throw new IOException(
            jar + " names no Main-Class in its manifest. Give `jar` the option --main-class.");
      }
      main = main.strip().replace('/', '.');
      InputStream mainFile = loader.getResourceAsStream(main.replace('.', '/') + ".class");
      if (mainFile == null) {
        throw new IOException(jar + " lacks its own Main-Class, " + main + ".");
      }
      byte[] mainClass = mainFile.readAllBytes();
      int needed = ByteBuffer.wrap(Arrays.copyOf(mainClass, 8)).getShort(6) - CLASS_VERSION_OFFSET;
      int running = Runtime.version().feature();
      if (needed > running) {
        throw new IOException(
            "%s was built for Java %s, and this is Java %s. Add --jdk %2$s, or build it with --release %3$s."
                .formatted(jar, needed, running));
      }
      boolean vectors = usesVectors(mainClass);
      for (JarEntry entry : Collections.list(file.entries())) {
        vectors =
            vectors
                || (entry.getName().endsWith(".class")
                    && usesVectors(file.getInputStream(entry).readAllBytes()));
      }
      return new Result(main, vectors, Map.of());
    } catch (ZipException e) {
      throw new IOException(jar + " is not a jar: " + e.getMessage(), e);
    }
  }

  /** The module slows a JVM's start, and a source might mention it only in a comment. */
  private static boolean usesVectors(byte[] classFile) {
    return new String(classFile, ISO_8859_1).contains(VectorGate.MODULE.replace('.', '/'));
  }
}
