package mandelbrot.internal.process;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import mandelbrot.internal.text.Printable;

/** Splits a command into words as a POSIX shell does, as long as quoting is all that it uses. */
final class ShellWords {
  private static final String SYNTAX = "|&;<>()$`*?[\n";
  private static final String SYNTAX_AT_WORD_START = "~#!";
  private static final String ESCAPED_IN_DOUBLE_QUOTES = "$`\"\\\n";
  private static final Pattern ASSIGNMENT = Pattern.compile("\\s*[A-Za-z_]\\w*=");

  private final String text;
  private int position;
  private boolean needsShell;

  private ShellWords(String text) {
    this.text = text;
    needsShell = ASSIGNMENT.matcher(text).lookingAt();
  }

  /**
   * The words without their quotes, or nothing if only a shell can run the command.
   *
   * @throws IllegalArgumentException if a quote is not closed
   */
  static Optional<List<String>> split(String command) {
    return new ShellWords(command).words();
  }

  private Optional<List<String>> words() {
    List<String> words = new ArrayList<>();
    while (position < text.length()) {
      if (atBlank()) {
        position++;
      } else if (text.startsWith("\\\n", position)) {
        position += 2;
      } else if (text.charAt(position) == '#') {
        // A quote in a comment need not be closed.
        return Optional.empty();
      } else {
        words.add(word());
      }
    }
    return needsShell ? Optional.empty() : Optional.of(List.copyOf(words));
  }

  private boolean atBlank() {
    return text.charAt(position) == ' ' || text.charAt(position) == '\t';
  }

  private String word() {
    StringBuilder word = new StringBuilder();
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

  private IllegalArgumentException refusal(String fault) {
    return new IllegalArgumentException("the command " + fault + ": " + Printable.of(text));
  }
}
