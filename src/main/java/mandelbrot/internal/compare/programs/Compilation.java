package mandelbrot.internal.compare.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.text.TextFile;

/**
 * A program that compiles one source file and prints how to run it. It is started on the JDK that
 * will run the classes. Unlike the javac command, it lets a public class have any name.
 */
final class Compilation {
  private static final String VECTOR_API = "jdk.incubator.vector";
  private static final String RESULT = "run with: ";
  private static final int LIMIT_MEGABYTES = 16;

  /** Later errors mostly follow from these. */
  private static final int SHOWN_ERRORS = 3;

  /** The class with {@code main}, and the flags that it needs. */
  record Result(String mainClass, List<String> flags) {}

  private Compilation() {}

  static Launch launch(Jdk jdk, Path file, String classes) {
    List<String> command = jdk.helper(Compilation.class, List.of());
    command.addAll(List.of(file.toString(), classes));
    return new Launch(command, Map.of(), Preparations.PATIENCE);
  }

  /** The result among whatever else the JVM printed. */
  static Result resultIn(String output) {
    String line = output.lines().filter(l -> l.startsWith(RESULT)).findFirst().orElseThrow();
    List<String> words = List.of(line.substring(RESULT.length()).split(" ", -1));
    return new Result(words.get(0), words.subList(1, words.size()));
  }

  public static void main(String[] args) {
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    try {
      out.println(RESULT + Javac.compile(Path.of(args[0]), Path.of(args[1])));
    } catch (IOException e) {
      out.println(FileErrors.cause(e));
      System.exit(1);
    }
  }

  /** Apart, so that a JRE can load the class around it. */
  private static final class Javac {
    static String compile(Path file, Path classes) throws IOException {
      List<String> options = new ArrayList<>(List.of("-proc:none", "-Xlint:none"));
      // The class path would otherwise be ours.
      options.addAll(List.of("-d", classes.toString(), "-cp", classes.toString()));
      if (ModuleFinder.ofSystem().find(VECTOR_API).isPresent()) {
        options.add("--add-modules=" + VECTOR_API);
      }
      DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
      JavacTask task =
          (JavacTask)
              ToolProvider.getSystemJavaCompiler()
                  .getTask(null, null, said, options, null, List.of(source(file)));
      Optional<String> main =
          ElementFilter.typesIn(task.analyze()).stream()
              .sorted(Comparator.comparing(type -> !type.getModifiers().contains(Modifier.PUBLIC)))
              .flatMap(Javac::withMain)
              .map(type -> task.getElements().getBinaryName(type).toString())
              .findFirst();
      throwErrors(said);
      task.generate();
      throwErrors(said);
      return main.orElseThrow(() -> new IOException(file + " has no class with a main method."))
          + (usesVectorApi(classes) ? " --add-modules=" + VECTOR_API : "");
    }

    private static JavaFileObject source(Path file) throws IOException {
      String text = TextFile.read(file, LIMIT_MEGABYTES);
      return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
        @Override
        public String getName() {
          return file.toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
          return text;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
          return !simpleName.equals("module-info") && !simpleName.equals("package-info");
        }
      };
    }

    private static Stream<TypeElement> withMain(TypeElement type) {
      List<? extends Element> members = type.getEnclosedElements();
      return ElementFilter.methodsIn(members).stream()
              .anyMatch(method -> method.getSimpleName().contentEquals("main"))
          ? Stream.of(type)
          : ElementFilter.typesIn(members).stream().flatMap(Javac::withMain);
    }

    private static void throwErrors(DiagnosticCollector<JavaFileObject> said) throws IOException {
      List<String> errors =
          said.getDiagnostics().stream()
              .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
              .map(Object::toString)
              .toList();
      if (!errors.isEmpty()) {
        int hidden = Math.max(0, errors.size() - SHOWN_ERRORS);
        throw new IOException(
            String.join("\n", errors.subList(0, errors.size() - hidden))
                + (hidden > 0 ? "\nand " + hidden + " more" : ""));
      }
    }

    /** The module slows a JVM's start, so a mention in a comment must not bring it in. */
    private static boolean usesVectorApi(Path classes) throws IOException {
      try (Stream<Path> files = Files.walk(classes)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          if (Files.readString(file, ISO_8859_1).contains(VECTOR_API.replace('.', '/'))) {
            return true;
          }
        }
        return false;
      }
    }
  }
}
