package mandelbrot.internal.cli;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.process.Program;
import picocli.CommandLine.Option;

/** The options that bring in outside programs. */
final class ProgramOptions {
  @Option(
      names = "--exec",
      paramLabel = "[NAME=]COMMAND",
      description =
          "An outside program that writes the PBM to standard output. {n} stands for the size;"
              + " without it, the size is appended. Repeatable.")
  List<String> specs = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "End a process that runs longer than this (default: ${DEFAULT-VALUE}).")
  String seconds = "300";

  List<Program> programs() {
    try {
      return specs.stream().map(Program::parse).toList();
    } catch (IllegalArgumentException e) {
      throw new UsageException("--exec: " + e.getMessage());
    }
  }

  Duration timeout() {
    long millis = (long) Math.ceil(1000 * Values.decimal("--timeout", seconds));
    if (millis == 0) {
      throw new UsageException("--timeout must be more than 0 seconds");
    }
    return Duration.ofMillis(millis);
  }
}
