package mandelbrot.internal.compare.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Launch;

/**
 * A program that gets a Java program's classes ready, and prints how to run them. It is started on
 * the JDK that will run those.
 */
final class Compilation {
  static final String VECTOR_API = "jdk.incubator.vector";

  private static final String RESULT = "run with: ";

  /** A class file's version is its Java's plus this. */
  private static final int CLASS_VERSION_OFFSET = 44;

  /** The class with {@code main}, and the flags that it needs. */
  record Result(String mainClass, List<String> flags) {}

  private Compilation() {}

  /** A jar needs no compiler, and leaves the directory {@code classes} alone. */
  static Launch launch(Jdk jdk, Path program, String classes, List<String> compilerFlags) {
    List<String> command = jdk.helper(Compilation.class, List.of());
    command.addAll(List.of(program.toString(), classes));
    command.addAll(compilerFlags);
    return new Launch(command, Map.of(), Preparations.STEP_TIMEOUT);
  }

  /** The result among whatever else the JVM printed. */
  static Result resultIn(String output) {
    String line = output.lines().filter(l -> l.startsWith(RESULT)).findFirst().orElseThrow();
    List<String> words = List.of(line.substring(RESULT.length()).split(" ", -1));
    return new Result(words.get(0), words.subList(1, words.size()));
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
                  : new Javac(classes, List.of(args).subList(2, args.length)).compile(program)
                      + vectorFlag(classes)));
    } catch (IOException e) {
      out.println(FileErrors.cause(e));
      System.exit(1);
    }
  }

  private static String inspect(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile());
        FileSystem inside = FileSystems.newFileSystem(jar)) {
      String main =
          file.getManifest() == null
              ? null
              : file.getManifest().getMainAttributes().getValue("Main-Class");
      if (main == null) {
        throw new IOException(
            jar + " names no Main-Class in its manifest. Give `jar` the option --main-class.");
      }
      Path mainFile = inside.getPath(main.strip().replace('.', '/') + ".class");
      if (!Files.exists(mainFile)) {
        throw new IOException(jar + " lacks its own Main-Class, " + main + ".");
      }
      int needed =
          ByteBuffer.wrap(Arrays.copyOf(Files.readAllBytes(mainFile), 8)).getShort(6)
              - CLASS_VERSION_OFFSET;
      int running = Runtime.version().feature();
      if (needed > running) {
        throw new IOException(
            "%s was built for Java %s, and this is Java %s. Add --jdk %2$s, or build it with --release %3$s."
                .formatted(jar, needed, running));
      }
      return main.strip().replace('/', '.') + vectorFlag(inside.getPath("/"));
    } catch (ZipException e) {
      throw new IOException(jar + " is not a jar: " + e.getMessage(), e);
    }
  }

  /**
   * The flag that adds the Vector API, if a class uses it. The module slows a JVM's start, so this
   * searches the class files: a source might mention it only in a comment.
   */
  private static String vectorFlag(Path classes) throws IOException {
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        if (Files.readString(file, ISO_8859_1).contains(VECTOR_API.replace('.', '/'))) {
          return " --add-modules=" + VECTOR_API;
        }
      }
      return "";
    }
  }
}
