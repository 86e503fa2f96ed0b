package mandelbrot.internal.process;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import mandelbrot.internal.text.Printable;

/**
 * Someone else's program, given as {@code NAME=COMMAND {n}}.
 *
 * <p>The name is what comes before the first {@code =}, not counting a leading one. There is no
 * name if that text reads as a command: it starts with a path ({@code /}, {@code ./}, {@code ../},
 * {@code ~/}) or with {@code env}, it holds an option ({@code -x} after a space) or {@code {n}}, or
 * {@code {n}} follows the {@code =} directly. So a command that starts with {@code VAR=value} needs
 * a name in front.
 *
 * @param name as given, or else the command; not made printable
 * @param command in a POSIX shell's syntax, with {@code {n}} for the size
 */
public record Program(String name, String command) {
  private static final String SIZE = "{n}";
  private static final Pattern READS_AS_COMMAND =
      Pattern.compile("^['\"]?(\\.{0,2}|~)/|^env\\s|\\s-\\S|\\{n}");

  /**
   * Reads {@code NAME=COMMAND} or {@code COMMAND}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Program parse(String spec) {
    // Trailing blanks stay, as a backslash may quote one.
    String text = spec.stripLeading().replaceFirst("[\\r\\n]\\s*\\z", "");
    int equals = text.indexOf('=', 1);
    boolean named =
        equals > 0
            && !READS_AS_COMMAND.matcher(text.substring(0, equals)).find()
            && !text.startsWith(SIZE, equals + 1);
    String command = named ? text.substring(equals + 1).stripLeading() : text;
    if (!named && text.startsWith("=")) {
      throw new IllegalArgumentException("the name before = is empty in: " + Printable.of(spec));
    }
    if (ShellWords.split(command).filter(Program::namesNoProgram).isPresent()) {
      throw new IllegalArgumentException(
          "the command is empty in '" + Printable.of(spec) + "'; expected NAME=COMMAND {n}");
    }
    return new Program((named ? text.substring(0, equals) : text).strip(), command);
  }

  private static boolean namesNoProgram(List<String> words) {
    return words.isEmpty() || words.get(0).isEmpty();
  }

  /** How to run it at one size: directly if it can be, as a shell would add to the time. */
  public Launch launch(int size, Duration timeout) {
    String template = command.contains(SIZE) ? command : command + " " + SIZE;
    String line = template.replace(SIZE, Integer.toString(size));
    List<String> words = ShellWords.split(line).orElse(List.of("/bin/sh", "-c", line));
    return new Launch(words, Map.of(), timeout);
  }
}
