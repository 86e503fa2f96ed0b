package mandelbrot.internal.process;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A program to run.
 *
 * @param environment variables to add to this process's own
 */
public record Launch(List<String> command, Map<String, String> environment, Duration timeout) {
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
