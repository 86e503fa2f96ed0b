package mandelbrot.internal.compare.programs;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A directory in the standard layout of Maven and Gradle. Only its main sources and resources are
 * the program. Its build file is never read or run.
 *
 * @param modules the directories that hold a {@code src/main/java}
 */
record Project(List<Path> modules) {
  static final String NEEDS_LIBRARIES =
      "Its build tool was not run, so it has no libraries and no generated sources. If it needs"
          + " them, enter the jar that it builds; or use --build with --exec.";

  private static final Path SOURCES = Path.of("src", "main", "java");
  private static final Path RESOURCES = Path.of("src", "main", "resources");

  private static final List<String> BUILD_FILES =
      List.of(
          "pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");

  /** These hold tests, the build's own code or what it has made, and so no module. */
  private static final Set<String> NO_MODULES =
      Set.of("src", "target", "build", "out", "bin", "buildSrc", "build-logic");

  private static final int MAX_DEPTH = 4;

  /** The project that a directory is, or the module among whose main sources a file lies. */
  static Optional<Project> of(Path entered) {
    List<Path> modules = new ArrayList<>();
    if (Files.isDirectory(entered)) {
      boolean hasBuild = BUILD_FILES.stream().map(entered::resolve).anyMatch(Files::exists);
      findModules(entered, hasBuild ? MAX_DEPTH : 0, modules);
    } else {
      Path absolute = entered.toAbsolutePath().normalize();
      for (int up = 1; up < absolute.getNameCount() && modules.isEmpty(); up++) {
        if (above(absolute, up).endsWith(SOURCES)) {
          modules.add(above(entered, up + SOURCES.getNameCount()));
        }
      }
    }
    return modules.isEmpty() ? Optional.empty() : Optional.of(new Project(modules));
  }

  private static void findModules(Path directory, int depth, List<Path> found) {
    if (Files.isDirectory(directory.resolve(SOURCES))) {
      found.add(directory);
    }
    File[] inside =
        depth == 0 ? null : directory.resolve(".").toFile().listFiles(File::isDirectory);
    Stream.ofNullable(inside)
        .flatMap(Stream::of)
        .map(File::getName)
        .filter(name -> !name.startsWith(".") && !NO_MODULES.contains(name))
        .sorted()
        .forEach(name -> findModules(directory.resolve(name), depth - 1, found));
  }

  /** For a project's src, src/main or src/main/java, the project's directory; else the same. */
  static Path rootOf(Path entered) {
    Path absolute = entered.toAbsolutePath().normalize();
    for (int depth = 1; depth <= SOURCES.getNameCount(); depth++) {
      if (absolute.endsWith(SOURCES.subpath(0, depth))
          && Files.isDirectory(above(absolute, depth).resolve(SOURCES))) {
        Path root = above(entered, depth);
        return root.toString().isEmpty() ? Path.of(".") : root;
      }
    }
    return entered;
  }

  private static Path above(Path path, int levels) {
    return path.resolve("../".repeat(levels)).normalize();
  }

  List<Path> sources() {
    return modules.stream().map(module -> module.resolve(SOURCES)).toList();
  }

  List<Path> resources() {
    return modules.stream()
        .map(module -> module.resolve(RESOURCES))
        .filter(Files::isDirectory)
        .toList();
  }
}
