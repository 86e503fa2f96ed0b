package mandelbrot.internal.process;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import mandelbrot.internal.text.Printable;

/** The first word of a command is not a program that can be run. */
final class NotStartedException extends IOException {
  private final int status;

  private NotStartedException(String program, int status) {
    super("cannot run " + Printable.of(program));
    this.status = status;
  }

  /** Looks for the program as a shell would, and throws if that finds nothing to execute. */
  static void throwUnlessExecutable(Launch launch) throws NotStartedException {
    String program = launch.command().get(0);
    if (find(program).isEmpty()) {
      boolean exists = candidates(program).stream().anyMatch(File::exists);
      throw new NotStartedException(program, exists ? Outcome.NOT_EXECUTABLE : Outcome.NOT_FOUND);
    }
  }

  static Optional<File> find(String program) {
    return candidates(program).stream()
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst();
  }

  private static List<File> candidates(String program) {
    if (program.contains("/") || program.contains(File.separator)) {
      return List.of(new File(program));
    }
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin");
    return Arrays.stream(path.split(File.pathSeparator, -1))
        .map(directory -> new File(directory.isEmpty() ? "." : directory, program))
        .toList();
  }

  Outcome outcome() {
    return new Outcome(Outcome.Ending.NOT_STARTED, status, "", new Usage(0, null));
  }
}
