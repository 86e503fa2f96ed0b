package mandelbrot.internal.compare.programs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.OutputTail;
import mandelbrot.internal.process.ShellWords;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * A program whose {@code main} takes N and writes the picture, run by plain {@code java}.
 *
 * @param file a source file, a directory of them, a {@link Project}, or a runnable jar
 */
public record JavaProgram(String name, String path, Path file) implements Program {
  /** A recipe outlives the temporary directory, so it names this one instead. */
  private static final String CLASSES = "classes";

  /** A program under the name that the user gave it. */
  public static JavaProgram named(String name, Path entered) {
    return new JavaProgram(name, "", Project.rootOf(entered));
  }

  /**
   * A program that is known by its path. Inside the working directory that is relative, however it
   * was typed, so that it is the same in another checkout.
   */
  public static JavaProgram at(Path entered) {
    Path file = Project.rootOf(entered);
    Path here = asOnDisk(Path.of("").toAbsolutePath());
    Path absolute = asOnDisk(here.resolve(file).normalize());
    // A directory above this one would have the name "..".
    boolean relative =
        absolute.startsWith(here) || (file.getRoot() == null && !here.startsWith(absolute));
    Path normal = relative ? here.relativize(absolute) : absolute;
    String path = normal.toString().replace(File.separatorChar, '/');
    // The working directory itself has only its name.
    return new JavaProgram(path.isEmpty() ? String.valueOf(here.getFileName()) : path, path, file);
  }

  /** With its true capitals, which Windows and macOS let users type otherwise. */
  private static Path asOnDisk(Path absolute) {
    try {
      return absolute.toRealPath(LinkOption.NOFOLLOW_LINKS);
    } catch (IOException absent) {
      return absolute;
    }
  }

  public static boolean isJar(Path file) {
    return file.toString().endsWith(".jar") && !Files.isDirectory(file);
  }

  @Override
  public Prepared prepare(RunSetup setup, Preparations preparations) throws IOException {
    Jdk jdk = setup.jdk();
    JvmFlags given = setup.flags();

    if (!isJar(file) && !jdk.hasCompiler()) {
      String why = jdk.home() + " is only a JRE. Install a JDK, and name it in JAVA_HOME or --jdk.";
      throw new EntryFailure("no compiler", List.of(why));
    }
    Path directory = setup.directory();
    String purpose =
        "compiling %s with %s %s"
            .formatted(directory.resolve(file), jdk.home(), given.forCompiler());
    String classes =
        (isJar(file) ? file : preparations.directory(purpose + given.classPathAfter("")))
            .toString();
    List<String> compilerFlags = new ArrayList<>(given.forCompiler());
    compilerFlags.addAll(List.of("-cp", given.classPathAfter(classes)));
    preparations.tryFlags(setup);
    String said =
        preparations.once(
            Compilation.launch(jdk, file, classes, compilerFlags).in(directory),
            EntryFailure::ours);
    String status = isJar(file) ? "cannot run" : "does not compile";
    Compilation.Result compiled =
        Compilation.resultIn(said)
            .orElseThrow(() -> new EntryFailure(status, OutputTail.excerpt(said)));

    List<String> flags = new ArrayList<>(compiled.flags());
    flags.addAll(given.loggingToStderr());

    List<Path> resources = resources(compiled, setup);
    Recipe recipe =
        new Recipe(
            ShellWords.join(
                jdk.java(
                    flags, start(isJar(file) ? classes : CLASSES, resources, compiled, setup))),
            isJar(file) ? null : javac(setup, compiled),
            Recipe.Start.PLAIN_JAVA);
    flags.addAll(Jdk.NO_CRASH_FILES);
    Launch launch =
        new Launch(
                jdk.java(flags, start(classes, resources, compiled, setup)),
                Map.of(),
                setup.timeout())
            .in(directory);
    List<String> warmFlags = new ArrayList<>(compiled.flags());
    warmFlags.addAll(
        isJar(file) ? Build.manifestFlags(directory.resolve(file).toFile()) : List.of());
    return new Prepared(
        hasOnlyAsciiNames(launch, classes) ? launch : launch.inOurLocale(),
        recipe,
        new Program.Subject(compiled.mainClass(), classPath(classes, resources, setup), warmFlags),
        compiled.sources().keySet().stream().map(directory::resolve).toList());
  }

  /** Only then can Java run it in the C locale, which may be the user's. */
  private boolean hasOnlyAsciiNames(Launch launch, String classes) {
    Collection<File> classFiles =
        isJar(file)
            ? List.of()
            : FileUtils.listFiles(new File(classes), null, /* recursive= */ true);
    return US_ASCII.newEncoder().canEncode(launch.commandLine() + classFiles);
  }

  private List<String> start(
      String classes, List<Path> resources, Compilation.Result compiled, RunSetup setup) {
    String size = "" + setup.size();
    // With -jar, Java would ignore the class path that the flags add.
    return isJar(file) && setup.flags().classPathAfter("").isEmpty()
        ? List.of("-jar", file.toString(), size)
        : List.of("-cp", classPath(classes, resources, setup), compiled.mainClass(), size);
  }

  /** The command that would do what the suite's own compiling does. */
  private static String javac(RunSetup setup, Compilation.Result compiled) {
    Jdk jdk = setup.jdk();
    List<String> javac = new ArrayList<>(List.of(jdk.tool("javac"), "-d", CLASSES));
    javac.addAll(compiled.flags());
    javac.addAll(setup.flags().forCompiler());
    if (javac.contains("--enable-preview")) {
      javac.addAll(List.of("-source", "" + jdk.feature()));
    }
    javac.addAll(List.of("-cp", setup.flags().classPathAfter(CLASSES)));
    // Unlike the suite, javac wants a file to be named as its public class, so it gets a copy.
    List<String> steps = new ArrayList<>();
    compiled
        .sources()
        .forEach(
            (source, name) -> {
              boolean misnamed = !Path.of(source).endsWith(name);
              javac.add(misnamed ? Path.of(CLASSES, name).toString() : source);
              if (misnamed) {
                steps.add(ShellWords.copying(source, Path.of(CLASSES, name)));
              }
            });
    steps.add(ShellWords.join(javac));
    return String.join(" && ", steps);
  }

  /** The directories of its resources, which may also lie among its sources. A jar has its own. */
  private List<Path> resources(Compilation.Result compiled, RunSetup setup) throws IOException {
    if (isJar(file)) {
      return List.of();
    }
    Path whole = setup.directory().resolve(file);
    Optional<Project> project = Project.of(whole);
    List<Path> directories = new ArrayList<>();
    project.ifPresent(found -> directories.addAll(found.resources(compiled.mainClass())));
    if (Files.isDirectory(whole)) {
      directories.addAll(project.map(Project::enteredSources).orElse(List.of(file)));
      return directories;
    }
    directories.add(file.resolveSibling("."));
    String packageName = ClassUtils.getPackageName(compiled.mainClass());
    if (!packageName.isEmpty()) {
      directories.add(Javac.rootOf(whole, packageName).resolve("."));
    }
    return directories;
  }

  private static String classPath(String classes, List<Path> resources, RunSetup setup) {
    List<Path> parts = new ArrayList<>(List.of(Path.of(classes)));
    parts.addAll(resources);
    return setup.flags().classPathAfter(StringUtils.join(parts, File.pathSeparator));
  }
}
