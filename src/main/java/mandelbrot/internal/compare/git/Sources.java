package mandelbrot.internal.compare.git;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.text.UsageException;

/**
 * Finds the files through which a revision reaches a program. Where there are none, both sides
 * would run the same code and no change would ever show, so such a program is refused.
 */
final class Sources {
  /** What stands between the paths in a word of a shell's command. */
  private static final Pattern BETWEEN_PATHS = Pattern.compile("[\\s<>|;&=()`,]+|(?<!^\\w):");

  /** A path that starts in a shell's home or in another variable. */
  private static final Pattern ELSEWHERE = Pattern.compile("(~|\\$\\{?\\w+}?)/.*");

  private static final Pattern OWN_DIRECTORY = Pattern.compile("^\\$\\{?PWD}?/");

  private final Git git;
  private final Path here;

  /** Every tracked file, and every directory above one. */
  private final Set<Path> tracked = new HashSet<>();

  /** For programs that are named from that directory, which is a real path. */
  Sources(Git git, Path here) throws IOException {
    this.git = git;
    this.here = here;
    for (String name : git.list("ls-files", "-z", "--recurse-submodules")) {
      Path path = git.top().resolve(name);
      while (path.startsWith(git.top()) && tracked.add(path) && path.getParent() != null) {
        path = path.getParent();
      }
    }
  }

  /** Its file, relative to the working directory. */
  Path of(JavaProgram program) throws IOException {
    Path given = here.resolve(program.file());
    Path real = given.toRealPath();
    if (!real.startsWith(git.top())) {
      throw refusal(
          program, "it lies outside " + git.top() + ". Race it from within its own repository");
    }
    String inTree = real.equals(git.top()) ? "." : git.top().relativize(real).toString();
    if (!tracked.contains(real)
        && (JavaProgram.isJar(real)
            || !git.list(
                    "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", inTree)
                .isEmpty())) {
      throw refusal(
          program,
          "git does not track it. Enter its sources, or build it on each side with --build and"
              + " --exec");
    }
    return real.equals(here) ? Path.of(".") : here.relativize(real);
  }

  /** The tracked files that its command or its build names, relative to the working directory. */
  List<Path> of(CommandProgram program) {
    List<String> run = words(program.command());
    List<String> build = program.build() == null ? List.of() : words(program.build());
    List<Path> named = new ArrayList<>();
    for (String word : Stream.concat(run.stream(), build.stream()).toList()) {
      Path path = pathOf(word).orElse(null);
      if (path != null && path.startsWith(git.top()) && new File(word).isAbsolute()) {
        throw refusal(
            program, word + " is the working copy's on both sides. Give it as a relative path");
      }
      if (path != null && tracked.contains(path) && Files.isRegularFile(path)) {
        named.add(here.relativize(path));
      }
    }
    if (build.isEmpty() ? !runsATrackedFile(run) : !mayRunWhatIsBuilt(run, build)) {
      throw refusal(
          program,
          build.isEmpty()
              ? "it runs no file that git tracks. Add the --build that makes it, or git add its"
                  + " source"
              : "it runs a program outside the tree. Have the --build put that inside, and name it"
                  + " by a relative path");
    }
    return named;
  }

  /** The paths outside the tree that both its command and its build name. */
  List<Path> sharedOutside(CommandProgram program) {
    List<Path> built = outside(Objects.toString(program.build(), ""));
    return outside(program.command()).stream()
        .filter(path -> built.stream().anyMatch(path::startsWith))
        .toList();
  }

  private List<Path> outside(String command) {
    return words(command).stream()
        .flatMap(word -> pathOf(word).stream())
        .filter(path -> !path.startsWith(git.top()) && !git.top().startsWith(path))
        .toList();
  }

  /** An untracked program here is no less the same on both sides for being given a tracked file. */
  private boolean runsATrackedFile(List<String> run) {
    Optional<Path> program =
        pathOf(run.get(0)).filter(path -> isInside(run.get(0)) && Files.exists(path));
    return program
        .filter(path -> run.get(0).contains("/"))
        .map(tracked::contains)
        .orElseGet(
            () -> run.stream().flatMap(word -> pathOf(word).stream()).anyMatch(tracked::contains));
  }

  /** {@code java Mine} and {@code cargo run} name no path, and yet find what was built here. */
  private boolean mayRunWhatIsBuilt(List<String> run, List<String> build) {
    List<String> arguments = run.subList(1, run.size());
    List<String> built = build.subList(1, build.size());
    if (run.stream()
        .anyMatch(
            word ->
                isInside(word)
                    && (word.contains("/")
                        || built.contains(word)
                        || pathOf(word).filter(Files::exists).isPresent()))) {
      return true;
    }
    return run.stream().allMatch(this::isInside)
        && arguments.stream().anyMatch(word -> !word.startsWith("-") && !word.startsWith("{"));
  }

  private boolean isInside(String word) {
    return pathOf(word).filter(path -> path.startsWith(git.top())).isPresent();
  }

  /** Where a word leads, if it is a path that can be followed without a shell. */
  private Optional<Path> pathOf(String word) {
    try {
      Path path = here.resolve(word).normalize();
      return ELSEWHERE.matcher(word).matches()
          ? Optional.empty()
          : Optional.of(
              new File(word).isAbsolute() ? path.toFile().getCanonicalFile().toPath() : path);
    } catch (InvalidPathException | IOException noPath) {
      return Optional.empty();
    }
  }

  /** Any word may be a path, and so may any part of one. Devices are the same everywhere. */
  private static List<String> words(String command) {
    return ShellWords.of(command).stream()
        .flatMap(
            word -> new File(word).exists() ? Stream.of(word) : BETWEEN_PATHS.splitAsStream(word))
        .map(word -> OWN_DIRECTORY.matcher(word).replaceFirst("./"))
        .filter(word -> !word.isEmpty() && !word.startsWith("/dev/"))
        .toList();
  }

  private static UsageException refusal(Program program, String why) {
    return new UsageException("--against: no revision can change " + program.name() + ": " + why);
  }
}
