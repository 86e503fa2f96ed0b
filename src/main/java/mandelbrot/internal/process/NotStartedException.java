package mandelbrot.internal.process;

import java.io.File;
import java.io.IOException;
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
    if (Launch.find(program).isEmpty()) {
      boolean exists = Launch.candidates(program).stream().anyMatch(File::exists);
      throw new NotStartedException(program, exists ? Outcome.NOT_EXECUTABLE : Outcome.NOT_FOUND);
    }
  }

  Outcome outcome() {
    return new Outcome(Outcome.Ending.NOT_STARTED, status, "", new Usage(0, null));
  }
}
