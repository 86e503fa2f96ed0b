package mandelbrot.internal.compare.git;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.RunSetup;
import mandelbrot.internal.text.UsageException;

/**
 * A command whose build is watched as it runs in a private copy. If its result lands anywhere else,
 * one side overwrites the other's, and both run the same program. A command's words cannot show
 * that, since a script or a variable may hold the path.
 */
final class BuiltInCopy implements Program {
  private final CommandProgram command;
  private final Path tree;

  /** The paths outside the tree that both the build and the command name, such as libraries. */
  private final List<Path> shared;

  /** The builds that have run in this tree, for any entry. Each runs only once. */
  private final Set<String> watched;

  BuiltInCopy(CommandProgram command, Path tree, List<Path> shared, Set<String> watched) {
    this.command = command;
    this.tree = tree;
    this.shared = shared.stream().filter(path -> !tree.startsWith(path)).toList();
    this.watched = watched;
  }

  @Override
  public String name() {
    return command.name();
  }

  @Override
  public boolean takesJvm() {
    return false;
  }

  @Override
  public Prepared prepare(RunSetup setup, Preparations preparations) throws IOException {
    if (!watched.add(command.build())) {
      return command.prepare(setup, preparations);
    }
    long outside = state(shared);
    long inside = state(List.of(tree));
    Prepared prepared = command.prepare(setup, preparations);
    if (state(shared) != outside || state(List.of(tree)) == inside) {
      throw new UsageException(
          ("--against: the --build of %s leaves its result outside the tree, so both sides would"
                  + " run the same program, now the old one. Have it build inside the tree, by a"
                  + " relative path; or leave it out, if it makes nothing")
              .formatted(name()));
    }
    return prepared;
  }

  /** A number that changes when any file under those paths is made or written. */
  private static long state(List<Path> paths) throws IOException {
    long sum = 0;
    for (Path path : paths.stream().filter(Files::exists).toList()) {
      try (Stream<Path> all = Files.walk(path)) {
        sum += all.mapToLong(one -> one.hashCode() + one.toFile().lastModified()).sum();
      } catch (UncheckedIOException partlyUnreadable) {
        sum += path.toFile().lastModified();
      }
    }
    return sum;
  }
}
