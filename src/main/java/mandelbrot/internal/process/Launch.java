package mandelbrot.internal.process;

import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A program to run.
 *
 * @param environment variables to add to this process's own
 * @param cpus the only ones on which it and its children may run; empty for no limit
 * @param stderrCopy gets all that it writes to standard error
 */
public record Launch(
    List<String> command,
    Map<String, String> environment,
    Duration timeout,
    List<Integer> cpus,
    @Nullable OutputStream stderrCopy) {
  /** On any CPU, and with only the end of its standard error kept. */
  public Launch(List<String> command, Map<String, String> environment, Duration timeout) {
    this(command, environment, timeout, List.of(), null);
  }

  /** The same with those two components. */
  public Launch with(List<Integer> cpus, @Nullable OutputStream stderrCopy) {
    return new Launch(command, environment, timeout, cpus, stderrCopy);
  }

  /**
   * A command in a POSIX shell's syntax. It runs directly if it can, as a shell would add to the
   * time.
   *
   * @throws IllegalArgumentException if a quote is not closed
   */
  public static Launch of(String line, Duration timeout) {
    return new Launch(
        ShellWords.split(line).orElse(List.of("/bin/sh", "-c", line)), Map.of(), timeout);
  }

  /** The line that does the same in a shell. */
  public String commandLine() {
    StringBuilder line = new StringBuilder();
    new TreeMap<>(environment)
        .forEach((name, value) -> line.append(name + "=" + ShellWords.join(List.of(value)) + " "));
    return line + ShellWords.join(command);
  }
}
