package mandelbrot.internal.compare.git;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
      Map<Program, Finder> finders = new HashMap<>();
      for (Program program : all) {
        if (program instanceof JavaProgram java) {
          Path file = sources.of(java);
          finders.put(java, copy -> copy.find(java, file));
        } else if (program instanceof CommandProgram command) {
          List<Path> files = sources.of(command);
          finders.put(command, copy -> copy.find(command, files, sources.sharedOutside(command)));
        }
      }
      List<Checkout> checkouts = new ArrayList<>();
      for (Revision revision : revisions) {
        // Some builds depend on the name of their directory.
        Path tree =
            scratch
                .directory("the tree of " + revision.name())
                .resolve(Objects.toString(git.top().getFileName(), "tree"));
        checkouts.add(
            in(new TreeCopy(git, revision.commit().hash(), real, tree), revision, finders));
      }
      return checkouts;
    } catch (IOException e) {
      throw new UsageException("--against " + spec + ": " + FileErrors.cause(e));
    }
  }

  /** Finds one program in a copy, if it existed then. */
  private interface Finder {
    Optional<Program> in(TreeCopy copy) throws IOException;
  }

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

  private static Checkout in(TreeCopy copy, Revision revision, Map<Program, Finder> finders)
      throws IOException {
    Map<Program, Program> existed = new HashMap<>();
    for (Map.Entry<Program, Finder> finder : finders.entrySet()) {
      finder.getValue().in(copy).ifPresent(old -> existed.put(finder.getKey(), old));
    }
    return new Checkout(revision, copy.directory(), existed);
  }
}
