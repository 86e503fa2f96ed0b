package mandelbrot.internal.compare.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.results.Revision;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.text.UsageException;

/**
 * A private copy of the tree at one revision.
 *
 * @param directory the working directory's counterpart in it
 * @param programs for each of the user's programs that existed then, how to name it there
 */
public record Checkout(Revision revision, Path directory, Map<Program, Program> programs) {

  /**
   * One for each commit that {@code --against} means, from the oldest.
   *
   * @param scratch holds them, until it is closed
   * @throws UsageException with the remedy, if there is no such commit, or it could not affect one
   *     of the user's programs
   */
  public static List<Checkout> of(
      String spec,
      List<? extends Program> all,
      Path here,
      Supervisor supervisor,
      Preparations scratch) {
    Git git = repository(here, supervisor);
    try {
      List<Revision> revisions = new Revisions(git, spec).all();
      Path real = here.toRealPath();
      Sources sources = new Sources(git, real);
      List<Traced> traced = new ArrayList<>();
      for (Program program : all) {
        if (program instanceof JavaProgram java) {
          Path file = sources.of(java);
          traced.add(
              new Traced(java, new JavaProgram(java.name(), java.path(), file), List.of(file)));
        } else if (program instanceof CommandProgram command) {
          traced.add(new Traced(command, command, sources.of(command)));
        }
      }
      List<Checkout> checkouts = new ArrayList<>();
      for (Revision revision : revisions) {
        // Some builds depend on the name of their directory.
        Path tree =
            scratch
                .directory("the tree of " + revision.name())
                .resolve(Objects.toString(git.top().getFileName(), "tree"));
        git.export(revision.commit().hash(), tree);
        checkouts.add(in(tree.resolve(git.top().relativize(real)), revision, traced));
      }
      return checkouts;
    } catch (IOException e) {
      throw new UsageException("--against " + spec + ": " + FileErrors.cause(e));
    }
  }

  /** A program, the same as any copy must name it, and the files that it is known to come from. */
  private record Traced(Program program, Program relative, List<Path> files) {}

  private static Git repository(Path here, Supervisor supervisor) {
    try {
      return Git.around(here, supervisor);
    } catch (IOException e) {
      throw new UsageException(
          ("--against needs a git repository, and %s. Without one, enter a copy of the old program"
                  + " too, and name it in --reference")
              .formatted(FileErrors.cause(e)));
    }
  }

  private static Checkout in(Path directory, Revision revision, List<Traced> traced)
      throws IOException {
    Map<Program, Program> existed = new HashMap<>();
    boolean hadDirectory = Files.isDirectory(directory);
    Files.createDirectories(directory);
    for (Traced one : traced) {
      Predicate<Path> wasThere =
          file -> Files.exists(directory.resolve(file)) && (hadDirectory || file.startsWith(".."));
      if (one.files.isEmpty() ? hadDirectory : one.files.stream().anyMatch(wasThere)) {
        existed.put(one.program, one.relative);
      }
    }
    return new Checkout(revision, directory, existed);
  }
}
