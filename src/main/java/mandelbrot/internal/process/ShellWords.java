package mandelbrot.internal.process;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.text.UsageException;

/** Splits text into words as a shell does, as far as quoting goes, and joins them again. */
public final class ShellWords {
  /** What starts a line that the shell ignores. */
  public static final String COMMENT = Windows.HERE ? "rem " : "# ";

  private static final String SYNTAX = Windows.HERE ? Windows.SYNTAX : "|&;<>()$`*?[";
  private static final String SYNTAX_IN_DOUBLE_QUOTES = Windows.HERE ? Windows.VARIABLE : "$`";
  private static final String SYNTAX_AT_WORD_START = "~#!";
  private static final String ESCAPED_IN_DOUBLE_QUOTES = "$`\"\\\n";
  private static final String BLANKS = " \t\n";
  private static final char NO_QUOTE = ' ';
  private static final Pattern ASSIGNMENT = Pattern.compile("\\s*[A-Za-z_]\\w*=");
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");

  private final String text;
  private final boolean isCommand;
  private int position;
  private boolean needsShell;

  private ShellWords(String text, boolean isCommand) {
    this.text = text;
    this.isCommand = isCommand;
    needsShell = ASSIGNMENT.matcher(text).lookingAt();
  }

  /**
   * The words without their quotes, or nothing if only a shell can run the command.
   *
   * @throws UsageException if a quote is not closed
   */
  public static Optional<List<String>> split(String command) {
    ShellWords shell = new ShellWords(command, /* isCommand= */ true);
    List<String> words = shell.words();
    return shell.needsShell ? Optional.empty() : Optional.of(words);
  }

  /**
   * The words of any number of lines, without their quotes and comments. Nothing is expanded.
   *
   * @throws UsageException if a quote is not closed, with the number of its line
   */
  public static List<String> of(String lines) {
    return new ShellWords(lines, /* isCommand= */ false).words();
  }

  /** A line that a shell would split into those words. */
  public static String join(List<String> words) {
    return String.join(" ", words.stream().map(ShellWords::quote).toList());
  }

  private static String quote(String word) {
    if (Windows.HERE) {
      return Windows.quote(word);
    }
    return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** A command that copies a file, and makes the directory for the copy if there is none. */
  public static String copying(String source, Path copy) {
    String directory = join(List.of(String.valueOf(copy.getParent())));
    return (Windows.HERE ? Windows.COPY : "mkdir -p %s && cp -f %s")
        .formatted(directory, join(List.of(source, copy.toString())));
  }

  private List<String> words() {
    List<String> words = new ArrayList<>();
    while (position < text.length()) {
      if (isAt(BLANKS)) {
        needsShell |= text.charAt(position++) == '\n';
      } else if (text.startsWith("\\\n", position)) {
        position += 2;
      } else if (text.charAt(position) == '#') {
        needsShell = true;
        int lineEnd = text.indexOf('\n', position);
        position = lineEnd < 0 ? text.length() : lineEnd;
      } else {
        words.add(word());
      }
    }
    return List.copyOf(words);
  }

  /** Whether the next character is one of those. */
  private boolean isAt(String characters) {
    return position < text.length() && characters.indexOf(text.charAt(position)) >= 0;
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    int start = position;
    char quote = NO_QUOTE;
    needsShell |= isAt(SYNTAX_AT_WORD_START);
    while (position < text.length() && (quote != NO_QUOTE || !isAt(BLANKS))) {
      boolean special = quote != '\'' && !Windows.isOrdinary(text, position);
      needsShell |= special && isAt(quote == NO_QUOTE ? SYNTAX : SYNTAX_IN_DOUBLE_QUOTES);
      char c = text.charAt(position++);
      if (c == quote) {
        quote = NO_QUOTE;
      } else if (special && quote == NO_QUOTE && (c == '\'' || c == '"')) {
        quote = c;
      } else if (special && c == '\\' && (quote == NO_QUOTE || isAt(ESCAPED_IN_DOUBLE_QUOTES))) {
        if (position == text.length()) {
          throw refusal(start, "ends in a backslash");
        }
        char escaped = text.charAt(position++);
        word.append(escaped == '\n' ? "" : escaped);
      } else {
        word.append(c);
      }
    }
    if (quote != NO_QUOTE) {
      throw refusal(start, "has an unclosed " + quote + " quote");
    }
    return word.toString();
  }

  private UsageException refusal(int wordStart, String fault) {
    return new UsageException(
        isCommand
            ? "the command " + fault + ": " + Printable.of(text)
            : "line " + text.substring(0, wordStart + 1).lines().count() + " " + fault);
  }

  /** A command line that keeps to those CPUs, if any are named. */
  public static String confined(String line, List<Integer> cpus) {
    String taskset = cpus.stream().map(String::valueOf).collect(joining(",", "taskset -c ", " "));
    return cpus.isEmpty() ? line : taskset + (line.matches("(?s)\\w+=.*") ? "env " : "") + line;
  }
}
