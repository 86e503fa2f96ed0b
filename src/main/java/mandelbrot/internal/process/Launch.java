package mandelbrot.internal.process;

import java.io.File;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * A program to run.
 *
 * @param environment variables to add to the user's own
 * @param directory its working directory; the empty path for our own
 * @param cpus the only CPUs on which it and its children may run; empty for no limit
 * @param stderrCopy gets all that it writes to standard error
 */
public record Launch(
    List<String> command,
    Map<String, String> environment,
    Duration timeout,
    Path directory,
    List<Integer> cpus,
    @Nullable OutputStream stderrCopy) {
  /** Our own working directory. */
  public static final Path HERE = Path.of("");

  /** Here, on any CPU, and with only the end of its standard error kept. */
  public Launch(List<String> command, Map<String, String> environment, Duration timeout) {
    this(command, environment, timeout, HERE, List.of(), null);
  }

  /** The same command in another working directory. */
  public Launch in(Path other) {
    return new Launch(command, environment, timeout, other, cpus, stderrCopy);
  }

  /** The same command, confined to those CPUs and with its standard error copied. */
  public Launch with(List<Integer> cpus, @Nullable OutputStream stderrCopy) {
    return new Launch(command, environment, timeout, directory, cpus, stderrCopy);
  }

  /** The same in the suite's locale, in which a JVM can open files whose names are not ASCII. */
  public Launch inOurLocale() {
    Map<String, String> more = new TreeMap<>(environment);
    Locales.giveOurs(more);
    return new Launch(command, more, timeout, directory, cpus, stderrCopy);
  }

  /**
   * A command in the shell's syntax. It runs directly if it can, as a shell would add to the time.
   *
   * @throws UsageException if a quote is not closed
   */
  public static Launch of(String line, Duration timeout) {
    List<String> inShell = new ArrayList<>(Windows.HERE ? Windows.SHELL : List.of("/bin/sh", "-c"));
    inShell.add(line);
    return new Launch(ShellWords.split(line).orElse(inShell), Map.of(), timeout);
  }

  /** The line that does the same in a shell. */
  public String commandLine() {
    StringBuilder line = new StringBuilder();
    new TreeMap<>(environment)
        .forEach((name, value) -> line.append(name + "=" + ShellWords.join(List.of(value)) + " "));
    // No quoting takes every line through cmd twice, so such a line is given as it was typed.
    return Windows.isForShell(command)
        ? command.get(Windows.SHELL.size())
        : line + ShellWords.join(command);
  }

  /** The file that a shell would run for it. */
  Optional<File> program() {
    return find(command.get(0), directory);
  }

  /** The file that a shell in that directory would run for that word. */
  public static Optional<File> find(String program, Path directory) {
    return candidates(program, directory).stream()
        .flatMap(Windows::programsNamed)
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst();
  }

  static List<File> candidates(String program, Path directory) {
    return candidates(program).stream()
        .map(
            file ->
                file.isAbsolute() || directory.equals(HERE)
                    ? file
                    : new File(directory.toFile(), file.getPath()))
        .toList();
  }

  private static List<File> candidates(String program) {
    if (program.contains("/") || program.contains(File.separator)) {
      return List.of(new File(program));
    }
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin");
    // Windows looks in the working directory first.
    return Arrays.stream(((Windows.HERE ? ".;" : "") + path).split(File.pathSeparator, -1))
        .map(directory -> new File(directory.isEmpty() ? "." : directory, program))
        .toList();
  }
}
