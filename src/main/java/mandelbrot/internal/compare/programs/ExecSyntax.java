package mandelbrot.internal.compare.programs;

import static mandelbrot.internal.compare.programs.CommandProgram.SIZE;
import static mandelbrot.internal.compare.programs.CommandProgram.THREADS;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.process.Windows;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.text.UsageException;

/**
 * Reads the value of {@code --exec}: {@code NAME=COMMAND {n}}.
 *
 * <p>The name is what comes before the first {@code =}, not counting a leading one. There is no
 * name if that text reads as a command: it starts with a path ({@code /}, {@code ./}, {@code ../},
 * {@code ~/}) or with {@code env}, it holds an option ({@code -x} after a space) or a placeholder,
 * or a placeholder follows the {@code =} directly. So a command that starts with {@code VAR=value}
 * needs a name in front.
 */
public final class ExecSyntax {
  private static final Pattern VALUE_THEN_PROGRAM = Pattern.compile("(\\S+)\\s+[^\\s{-]");
  private static final Pattern READS_AS_COMMAND =
      Pattern.compile("^['\"]?(\\.{0,2}|~)/|^env\\s|\\s-\\S|\\{(n|threads)}");

  private ExecSyntax() {}

  /**
   * Reads {@code NAME=COMMAND} or {@code COMMAND}.
   *
   * @throws UsageException if it has no program, or a quote is not closed
   */
  public static CommandProgram parse(String spec) {
    // Trailing blanks stay, as a backslash may quote one.
    String text = spec.stripLeading().replaceFirst("[\\r\\n]\\s*\\z", "");
    int equals = text.indexOf('=', 1);
    boolean named =
        equals > 0
            && !READS_AS_COMMAND.matcher(text.substring(0, equals)).find()
            && !Windows.startsWithPath(text)
            && !text.startsWith(SIZE, equals + 1)
            && !text.startsWith(THREADS, equals + 1);
    String command = named ? text.substring(equals + 1).stripLeading() : text;
    if (!named && text.startsWith("=")) {
      throw new UsageException("the name before = is empty in: " + Printable.of(spec));
    }
    List<String> words = ShellWords.split(command).orElse(null);
    if (words != null && (words.isEmpty() || words.get(0).isEmpty())) {
      throw new UsageException(
          "the command is empty in '" + Printable.of(spec) + "'; expected NAME=COMMAND {n}");
    }
    if (ShellWords.of(CommandProgram.withSize(command)).stream()
        .noneMatch(word -> word.contains(SIZE))) {
      throw new UsageException(
          "the command would get its size in a comment; put {n} before the # in: "
              + Printable.of(spec));
    }
    return new CommandProgram((named ? text.substring(0, equals) : text).strip(), command, null);
  }

  /**
   * Whether {@code NAME=COMMAND} was surely meant as {@code VAR=value prog}. The name then looks
   * like a variable's, and the command's first word, with another after it, is a number, true,
   * false or no known program.
   */
  static boolean looksLikeAssignment(CommandProgram program) {
    Matcher value = VALUE_THEN_PROGRAM.matcher(program.command());
    if (!program.name().matches("[A-Z_][A-Z0-9_]+") || !value.lookingAt()) {
      return false;
    }
    // In a command for a shell, the first word may also be one of its built-ins.
    return value.group(1).matches("\\d+|true|false")
        || ShellWords.split(program.command())
            .filter(words -> Launch.find(words.get(0), Launch.HERE).isEmpty())
            .isPresent();
  }
}
