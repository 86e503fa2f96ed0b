package mandelbrot.internal.compare.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Program;

/** The files of one commit in a private directory, and the user's programs as they were there. */
final class TreeCopy {
  private final Git git;
  private final String hash;
  private final Path here;
  private final Path tree;
  private final boolean hadDirectory;
  private final Set<String> builds = new HashSet<>();

  /** Writes the files into {@code tree}. {@code here} is the working directory, as a real path. */
  TreeCopy(Git git, String hash, Path here, Path tree) throws IOException {
    this.git = git;
    this.hash = hash;
    this.here = here;
    this.tree = tree;
    git.export(hash, tree);
    keepLinksInside();
    hadDirectory = Files.isDirectory(directory());
    Files.createDirectories(directory());
  }

  /** The working directory's counterpart. */
  Path directory() {
    return counterpart(here);
  }

  private Path counterpart(Path inWorkingTree) {
    return tree.resolve(git.top().relativize(inWorkingTree));
  }

  /** An absolute link would lead back to the working copy. */
  private void keepLinksInside() throws IOException {
    try (Stream<Path> all = Files.walk(tree)) {
      for (Path link : all.filter(Files::isSymbolicLink).toList()) {
        Path target = Files.readSymbolicLink(link);
        Path real = target.isAbsolute() ? target.toFile().getCanonicalFile().toPath() : target;
        if (real.startsWith(git.top())) {
          Files.delete(link);
          Files.createSymbolicLink(link, counterpart(real));
        }
      }
    }
  }

  /** None if it is new. Its file is relative to the working directory. */
  Optional<Program> find(JavaProgram program, Path file) throws IOException {
    Optional<Path> then = wasThere(file) ? Optional.of(file) : oldName(file);
    return then.map(old -> new JavaProgram(program.name(), program.path(), old));
  }

  /**
   * None if it is new. One whose files had other names is not new: it fails there, and so cannot be
   * judged.
   */
  Optional<Program> find(CommandProgram program, List<Path> files, List<Path> sharedOutside)
      throws IOException {
    boolean existed = files.isEmpty() ? hadDirectory : files.stream().anyMatch(this::wasThere);
    for (Path file : files) {
      existed = existed || oldName(file).isPresent();
    }
    if (!existed) {
      return Optional.empty();
    }
    return Optional.of(
        program.build() == null ? program : new BuiltInCopy(program, tree, sharedOutside, builds));
  }

  private boolean wasThere(Path file) {
    return Files.exists(directory().resolve(file)) && (hadDirectory || file.startsWith(".."));
  }

  /** Of a file that was renamed, or of a directory from which a file kept its place within. */
  private Optional<Path> oldName(Path file) throws IOException {
    Path now = here.resolve(file).normalize();
    for (Map.Entry<Path, Path> renamed : git.renamedSince(hash).entrySet()) {
      if (renamed.getKey().equals(now)) {
        return Optional.of(here.relativize(renamed.getValue()));
      }
      Path within = now.relativize(renamed.getKey());
      if (renamed.getKey().startsWith(now) && renamed.getValue().endsWith(within)) {
        Path up = renamed.getKey().relativize(now);
        return Optional.of(
            here.relativize(renamed.getValue().resolve(up).normalize()).resolve("."));
      }
    }
    return Optional.empty();
  }
}
