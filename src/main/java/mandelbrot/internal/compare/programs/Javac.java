package mandelbrot.internal.compare.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.FileVisitOption.FOLLOW_LINKS;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import mandelbrot.internal.render.variant.simd.VectorGate;
import mandelbrot.internal.text.TextFile;
import org.apache.commons.io.FilenameUtils;

/**
 * Compiles a source file or a directory of them. Unlike the javac command, it lets a public class
 * have any name, and reads files with a byte order mark.
 */
final class Javac {
  private static final int LIMIT_MEGABYTES = 16;
  private static final Pattern HIDDEN = Pattern.compile("(^|[/\\\\])\\.");

  /** The compiler's errors for an import that it cannot find. */
  private static final Set<String> NOT_FOUND =
      Set.of("compiler.err.doesnt.exist", "compiler.err.cant.resolve");

  /** Later errors mostly follow from these. */
  private static final int SHOWN_ERRORS = 3;

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final List<String> options = new ArrayList<>(List.of("-proc:none", "-Xlint:none"));

  /** The sources are sound, but their classes could not be saved. */
  static final class CannotWriteException extends IOException {
    CannotWriteException(String message) {
      super(
          message
              + ". Compiling needs room in the temporary directory, and a UTF-8 locale for names"
              + " that are not ASCII.");
    }
  }

  /** A package or a source is not there. */
  private static final class MissingCodeException extends IOException {
    MissingCodeException(String message) {
      super(message);
    }
  }

  Javac(Path classes, List<String> flags) {
    options.addAll(List.of("-d", classes.toString(), "-source", "" + Runtime.version().feature()));
    if (ModuleFinder.ofSystem().find(VectorGate.MODULE).isPresent()) {
      options.add("--add-modules=" + VectorGate.MODULE);
    }
    options.addAll(flags);
  }

  /**
   * What was compiled.
   *
   * @param mains the classes with a main method, public ones first
   * @param sources each source file, and the name that javac would want it to have
   */
  record Compiled(List<String> mains, Map<String, String> sources) {}

  /** The class to run is the first: a file may have several, and a directory has just one. */
  Compiled compile(Path program) throws IOException {
    Optional<Project> project = Project.of(program);
    try {
      return compileProgram(
          program,
          project.map(Project::enteredSources).orElse(List.of(program)),
          project.map(Project::otherSources).orElse(List.of()));
    } catch (MissingCodeException e) {
      throw project.isEmpty()
          ? e
          : new IOException(e.getMessage() + "\n" + Project.NEEDS_LIBRARIES, e);
    }
  }

  /**
   * The directories hold its sources, if it is a directory itself. The roots hold more, as needed.
   */
  private Compiled compileProgram(Path program, List<Path> directories, List<Path> roots)
      throws IOException {
    Compiled compiled;
    if (Files.isDirectory(program)) {
      List<SourceFile> sources = new ArrayList<>();
      for (Path directory : directories) {
        sources.addAll(sourcesUnder(directory));
      }
      if (sources.isEmpty()) {
        throw new MissingCodeException(directories.get(0) + " holds no .java file.");
      }
      compiled = compile(sources, roots);
      if (compiled.mains.size() > 1) {
        throw new IOException(
            "%s has several classes with a main method: %s. Name the file of one instead."
                .formatted(program, String.join(", ", compiled.mains)));
      }
    } else {
      List<SourceFile> file = List.of(new SourceFile(program, ""));
      try {
        // Try the file alone first, so that an unrelated source beside it cannot hide a JDK class.
        compiled = compile(file, List.of());
      } catch (IOException needsOthers) {
        compiled =
            compile(file, Stream.concat(Stream.of(rootOf(program)), roots.stream()).toList());
      }
    }
    if (compiled.mains.isEmpty()) {
      throw new IOException(program + " has no class with a main method.");
    }
    return compiled;
  }

  private static List<SourceFile> sourcesUnder(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory, FOLLOW_LINKS)) {
      // Archives from a Mac hold a hidden ._Main.java beside each Main.java.
      Predicate<Path> visible =
          file -> !HIDDEN.matcher(directory.relativize(file).toString()).find();
      return files
          .filter(Javac::isSource)
          .filter(visible)
          .sorted()
          .map(file -> new SourceFile(file, ""))
          .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static boolean isSource(Path file) {
    return file.toString().endsWith(".java")
        && !file.endsWith("module-info.java")
        && !file.endsWith("package-info.java")
        && Files.isRegularFile(file);
  }

  /** The directory in which the file's packages begin. */
  private Path rootOf(Path file) throws IOException {
    JavacTask task =
        (JavacTask)
            compiler.getTask(
                null, null, error -> {}, options, null, List.of(new SourceFile(file, "")));
    ExpressionTree name = task.parse().iterator().next().getPackageName();
    return rootOf(file, name == null ? "" : name.toString());
  }

  static Path rootOf(Path file, String packageName) {
    Path directory = file.resolveSibling("");
    Path packages = Path.of(packageName.replace('.', '/'));
    return !packageName.isEmpty() && directory.toAbsolutePath().normalize().endsWith(packages)
        ? directory.resolve("../".repeat(packages.getNameCount())).normalize()
        : directory;
  }

  /** Other sources that they need are sought under the roots. */
  private Compiled compile(List<SourceFile> sources, List<Path> roots) throws IOException {
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavacTask task;
    try {
      task =
          (JavacTask)
              compiler.getTask(null, new Siblings(roots), diagnostics, options, null, sources);
    } catch (IllegalArgumentException e) {
      throw new IOException("javac refuses a flag: " + e.getMessage(), e);
    }
    List<String> named = sources.stream().map(SourceFile::getName).toList();
    // Among several files, a class that only inherits main is no second program.
    Function<TypeElement, List<? extends Element>> members =
        sources.size() > 1 ? TypeElement::getEnclosedElements : task.getElements()::getAllMembers;
    Function<TypeElement, String> source =
        type -> Trees.instance(task).getPath(type).getCompilationUnit().getSourceFile().getName();
    Predicate<TypeElement> isPublic = type -> type.getModifiers().contains(Modifier.PUBLIC);
    List<TypeElement> types = new ArrayList<>(ElementFilter.typesIn(task.analyze()));
    types.sort(Comparator.comparing(isPublic.negate()::test));
    Map<String, String> names = new LinkedHashMap<>();
    for (TypeElement type : types) {
      String file = source.apply(type);
      names.putIfAbsent(
          file, isPublic.test(type) ? type.getSimpleName() + ".java" : FilenameUtils.getName(file));
    }
    List<TypeElement> own =
        types.stream().filter(type -> named.contains(source.apply(type))).toList();
    // Among several files, nor is one with a method that only happens to be called main.
    boolean classic =
        sources.size() > 1
            && own.stream()
                .flatMap(type -> withMain(type, members, Javac::isClassicMain))
                .findAny()
                .isPresent();
    List<String> mains =
        own.stream()
            .flatMap(
                type -> withMain(type, members, classic ? Javac::isClassicMain : Javac::isMain))
            .map(type -> task.getElements().getBinaryName(type).toString())
            .toList();
    throwErrors(diagnostics);
    task.generate();
    for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getCode().equals("compiler.err.class.cant.write")) {
        throw new CannotWriteException(diagnostic.getMessage(null));
      }
    }
    throwErrors(diagnostics);
    return new Compiled(mains, names);
  }

  private static Stream<TypeElement> withMain(
      TypeElement type,
      Function<TypeElement, List<? extends Element>> members,
      Predicate<ExecutableElement> isMain) {
    return ElementFilter.methodsIn(members.apply(type)).stream().anyMatch(isMain)
        ? Stream.of(type)
        : ElementFilter.typesIn(type.getEnclosedElements()).stream()
            .flatMap(inner -> withMain(inner, members, isMain));
  }

  private static boolean isClassicMain(ExecutableElement method) {
    return isMain(method)
        && method.getModifiers().contains(Modifier.STATIC)
        && !method.getParameters().isEmpty();
  }

  private static boolean isMain(ExecutableElement method) {
    return !method.getModifiers().contains(Modifier.PRIVATE)
        && method.getReturnType().getKind() == TypeKind.VOID
        && method.toString().matches("main\\((java\\.lang\\.String(\\[]|\\.\\.\\.))?\\)");
  }

  private static void throwErrors(DiagnosticCollector<JavaFileObject> diagnostics)
      throws IOException {
    List<String> errors =
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .map(Object::toString)
            .toList();
    if (!errors.isEmpty()) {
      int hidden = Math.max(0, errors.size() - SHOWN_ERRORS);
      String message =
          String.join("\n", errors.subList(0, errors.size() - hidden))
              + (hidden > 0 ? "\nand " + hidden + " more" : "");
      boolean lacksCode =
          diagnostics.getDiagnostics().stream().anyMatch(one -> NOT_FOUND.contains(one.getCode()));
      throw lacksCode ? new MissingCodeException(message) : new IOException(message);
    }
  }

  private static final class SourceFile extends SimpleJavaFileObject {
    private final Path file;

    /** The class that it is expected to hold, if the compiler is to find it by that. */
    private final String className;

    SourceFile(Path file, String className) {
      super(file.toUri(), Kind.SOURCE);
      this.file = file;
      this.className = className;
    }

    @Override
    public String getName() {
      return file.toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      return TextFile.read(file, LIMIT_MEGABYTES);
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.equals("module-info") && !simpleName.equals("package-info");
    }
  }

  /**
   * Offers the compiler the sources under some roots, package by package, as {@code java Main.java}
   * does.
   */
  private final class Siblings extends ForwardingJavaFileManager<JavaFileManager> {
    private final List<Path> roots;

    Siblings(List<Path> roots) {
      super(compiler.getStandardFileManager(null, null, UTF_8));
      this.roots = roots;
    }

    @Override
    public Iterable<JavaFileObject> list(
        JavaFileManager.Location location,
        String name,
        Set<JavaFileObject.Kind> kinds,
        boolean recurse)
        throws IOException {
      List<JavaFileObject> files = new ArrayList<>();
      super.list(location, name, kinds, recurse).forEach(files::add);
      List<Path> directories =
          roots.stream()
              .filter(any -> location == StandardLocation.CLASS_PATH)
              .map(root -> root.resolve(name.replace('.', '/')))
              .filter(directory -> Files.isDirectory(directory) && Files.isReadable(directory))
              .toList();
      for (Path directory : directories) {
        try (Stream<Path> inside = Files.list(directory)) {
          for (Path file : inside.filter(Javac::isSource).toList()) {
            String simpleName = FilenameUtils.getBaseName(file.toString());
            files.add(new SourceFile(file, name.isEmpty() ? simpleName : name + "." + simpleName));
          }
        }
      }
      return files;
    }

    @Override
    public String inferBinaryName(JavaFileManager.Location location, JavaFileObject file) {
      return file instanceof SourceFile source
          ? source.className
          : super.inferBinaryName(location, file);
    }
  }
}
