package mandelbrot.internal.process;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.text.UsageException;

/** Splits text into words as a POSIX shell does, as far as quoting goes, and joins them again. */
public final class ShellWords {
  private static final String SYNTAX = "|&;<>()$`*?[";
  private static final String SYNTAX_AT_WORD_START = "~#!";
  private static final String ESCAPED_IN_DOUBLE_QUOTES = "$`\"\\\n";
  private static final Pattern ASSIGNMENT = Pattern.compile("\\s*[A-Za-z_]\\w*=");
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");

  private final String text;
  private final boolean isCommand;
  private int position;
  private int wordStart;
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
  static Optional<List<String>> split(String command) {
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
    return words.stream()
        .map(w -> NEEDS_NO_QUOTES.matcher(w).matches() ? w : "'" + w.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  private List<String> words() {
    List<String> words = new ArrayList<>();
    while (position < text.length()) {
      if (atBlank()) {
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

  private boolean atBlank() {
    return " \t\n".indexOf(text.charAt(position)) >= 0;
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    wordStart = position;
    needsShell |= SYNTAX_AT_WORD_START.indexOf(text.charAt(position)) >= 0;
    while (position < text.length() && !atBlank()) {
      char c = text.charAt(position++);
      switch (c) {
        case '\'' -> singleQuoted(word);
        case '"' -> doubleQuoted(word);
        case '\\' -> escaped(word);
        default -> {
          needsShell |= SYNTAX.indexOf(c) >= 0;
          word.append(c);
        }
      }
    }
    return word.toString();
  }

  private void singleQuoted(StringBuilder word) {
    int end = text.indexOf('\'', position);
    if (end < 0) {
      throw refusal("has an unclosed ' quote");
    }
    word.append(text, position, end);
    position = end + 1;
  }

  private void doubleQuoted(StringBuilder word) {
    while (position < text.length()) {
      char c = text.charAt(position++);
      if (c == '"') {
        return;
      }
      if (c == '\\'
          && position < text.length()
          && ESCAPED_IN_DOUBLE_QUOTES.indexOf(text.charAt(position)) >= 0) {
        escaped(word);
      } else {
        needsShell |= c == '$' || c == '`';
        word.append(c);
      }
    }
    throw refusal("has an unclosed \" quote");
  }

  private void escaped(StringBuilder word) {
    if (position == text.length()) {
      throw refusal("ends in a backslash");
    }
    char c = text.charAt(position++);
    if (c != '\n') {
      word.append(c);
    }
  }

  private UsageException refusal(String fault) {
    return new UsageException(
        isCommand
            ? "the command " + fault + ": " + Printable.of(text)
            : "line " + text.substring(0, wordStart + 1).lines().count() + " " + fault);
  }
}
