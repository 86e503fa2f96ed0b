package mandelbrot.internal.cli.options;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.process.CommandTemplate;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.text.UsageException;
import picocli.CommandLine.Option;

/** The options that bring in outside programs. */
public final class ProgramOptions {
  @Option(
      names = "--exec",
      paramLabel = "[NAME=]COMMAND",
      description =
          "Any command that writes the PBM to standard output. {n} stands for the size;"
              + " without it, the size is appended. {threads} stands for the thread count."
              + " Repeatable.")
  public List<String> specs = new ArrayList<>();

  @Option(
      names = "--build",
      paramLabel = "NAME=COMMAND",
      description = "Run this once, untimed, before the --exec of that name. Repeatable.")
  List<String> builds = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "End a process that runs longer than this (default: ${DEFAULT-VALUE}).")
  String seconds = "300";

  private List<CommandTemplate> templates() {
    try {
      return specs.stream().map(CommandTemplate::parse).toList();
    } catch (IllegalArgumentException e) {
      throw new UsageException("--exec: " + e.getMessage());
    }
  }

  /** The words of all commands, some of which may name files that they read. */
  public List<String> words() {
    return programs().stream()
        .flatMap(entry -> Stream.of(entry.program().command(), entry.build()))
        .filter(Objects::nonNull)
        .flatMap(command -> ShellWords.of(command).stream())
        .flatMap(word -> Stream.concat(Stream.of(word), Stream.of(word.split("[\\s<|;&=]+"))))
        .toList();
  }

  List<CommandProgram> programs() {
    List<CommandTemplate> programs = templates();
    Map<String, String> commands = new HashMap<>();
    for (String build : builds) {
      int equals = build.indexOf('=', 1);
      String name = build.substring(0, Math.max(0, equals)).strip();
      if (programs.stream().noneMatch(program -> program.name().equals(name))) {
        throw new UsageException(
            "--build '" + build + "' must start with the NAME= of an --exec NAME=COMMAND");
      }
      if (commands.put(name, command(build.substring(equals + 1).strip())) != null) {
        throw new UsageException("--build: '" + name + "' has two; join the commands with &&");
      }
    }
    return programs.stream().map(p -> new CommandProgram(p, commands.get(p.name()))).toList();
  }

  private String command(String text) {
    try {
      if (Launch.of(text, timeout()).command().isEmpty()) {
        throw new UsageException("--build: the command is empty; expected NAME=COMMAND");
      }
      return text;
    } catch (IllegalArgumentException e) {
      throw new UsageException("--build: " + e.getMessage());
    }
  }

  public Duration timeout() {
    long millis = (long) Math.ceil(1000 * Values.decimal("--timeout", seconds));
    if (millis == 0) {
      throw new UsageException("--timeout must be more than 0 seconds");
    }
    return Duration.ofMillis(millis);
  }
}
