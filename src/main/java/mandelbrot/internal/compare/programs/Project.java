package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.text.TextFile;
import org.apache.commons.lang3.StringUtils;

/**
 * A program in the standard layout of Maven and Gradle. Only its main sources and resources count.
 * Its build is never run, and is read only for the names of its modules.
 *
 * @param entered the modules that the user has named: directories that hold a {@code src/main/java}
 * @param others the other modules of the same build, which those may use
 */
record Project(List<Path> entered, List<Path> others) {
  static final String NEEDS_LIBRARIES =
      "Its build tool was not run, so it has no libraries and no generated sources. If it needs"
          + " them, enter the jar that it builds; or use --build with --exec.";

  private static final Path SOURCES = Path.of("src", "main", "java");
  private static final Path RESOURCES = Path.of("src", "main", "resources");

  /** The files that can list modules. */
  private static final List<String> BUILD_FILES =
      List.of("pom.xml", "settings.gradle", "settings.gradle.kts");

  /** A module's path, as Maven or Gradle lists it; or a comment, which lists none. */
  private static final Pattern LISTED =
      Pattern.compile(
          "(?s:<!--.*?-->|/\\*.*?\\*/)|//.*|<(?:module|subproject)>(?<maven>[^<]*)<|['\"](?<gradle>[^'\"\\n"
              + "]*)['\"]");

  private static final int MAX_DEPTH = 4, BUILD_FILE_MEGABYTES = 8;

  /** The project that a directory is, or the module among whose main sources a file lies. */
  static Optional<Project> of(Path path) throws IOException {
    Path directory = Files.isDirectory(path) ? path : moduleOf(path).orElse(null);
    List<Path> entered = directory == null ? List.of() : modulesIn(directory, MAX_DEPTH);
    if (directory == null || entered.isEmpty()) {
      return Optional.empty();
    }
    List<Path> others = List.of();
    for (int up = 1; up <= MAX_DEPTH; up++) {
      List<Path> all = modulesIn(above(directory, up), MAX_DEPTH);
      if (all.stream().anyMatch(one -> Descriptors.isSameFile(one, entered.get(0)))) {
        others =
            all.stream()
                .filter(one -> entered.stream().noneMatch(own -> Descriptors.isSameFile(own, one)))
                .toList();
      }
    }
    return Optional.of(new Project(entered, others));
  }

  private static Optional<Path> moduleOf(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    return IntStream.range(1, absolute.getNameCount())
        .filter(up -> above(absolute, up).endsWith(SOURCES))
        .mapToObj(up -> above(file, up + SOURCES.getNameCount()))
        .findFirst();
  }

  /** The directory itself, if it is a module, and those that its build lists. */
  private static List<Path> modulesIn(Path directory, int depth) throws IOException {
    Set<Path> modules = new LinkedHashSet<>();
    if (Files.isDirectory(directory.resolve(SOURCES))) {
      modules.add(directory);
    }
    for (Path build : BUILD_FILES.stream().map(directory::resolve).toList()) {
      if (depth > 0 && Files.isRegularFile(build) && Files.isReadable(build)) {
        Matcher listed = LISTED.matcher(TextFile.read(build, BUILD_FILE_MEGABYTES));
        while (listed.find()) {
          String name =
              Objects.toString(listed.group(build.endsWith("pom.xml") ? "maven" : "gradle"), "");
          String path = name.strip().replace(':', '/').replaceFirst("^/+", "");
          if (path.matches("[^*?<>|\\p{Cntrl}]+")) {
            modules.addAll(modulesIn(directory.resolve(path).normalize(), depth - 1));
          }
        }
      }
    }
    return List.copyOf(modules);
  }

  /** For a project's src, src/main or src/main/java, the project's directory; else the same. */
  static Path rootOf(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    for (int depth = 1; depth <= SOURCES.getNameCount(); depth++) {
      if (absolute.endsWith(SOURCES.subpath(0, depth))
          && Files.isDirectory(above(absolute, depth).resolve(SOURCES))) {
        Path root = above(path, depth);
        return root.toString().isEmpty() ? Path.of(".") : root;
      }
    }
    return path;
  }

  private static Path above(Path path, int levels) {
    return path.resolve("../".repeat(levels)).normalize();
  }

  List<Path> enteredSources() {
    return entered.stream().map(module -> module.resolve(SOURCES)).toList();
  }

  List<Path> otherSources() {
    return others.stream().map(module -> module.resolve(SOURCES)).toList();
  }

  /** Those of the module with that class come first, as they would under its build tool. */
  List<Path> resources(String mainClass) {
    String source = StringUtils.substringBefore(mainClass, "$").replace('.', '/') + ".java";
    return Stream.concat(entered.stream(), others.stream())
        .sorted(
            Comparator.comparing(
                module -> Files.notExists(module.resolve(SOURCES).resolve(source))))
        .map(module -> module.resolve(RESOURCES))
        .filter(Files::isDirectory)
        .toList();
  }
}
