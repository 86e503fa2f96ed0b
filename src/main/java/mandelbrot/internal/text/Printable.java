package mandelbrot.internal.text;

import java.util.List;
import java.util.regex.Pattern;

/** Makes text from another program safe to show on one line of a terminal. */
public final class Printable {
  private Printable() {}

  /**
   * The text with a visible escape for each character that could move the cursor, reorder the line
   * or hide in it. Backslashes stay, so escaping twice changes nothing.
   */
  public static String of(String text) {
    StringBuilder line = new StringBuilder(text.length());
    for (int c : text.codePoints().toArray()) {
      switch (c) {
        case '\n' -> line.append("\\n");
        case '\r' -> line.append("\\r");
        case '\t' -> line.append("\\t");
        default -> line.append(isVisible(c) ? Character.toString(c) : escape(c));
      }
    }
    return line.toString();
  }

  private static boolean isVisible(int c) {
    // Persian names and emoji need these two, which only join letters or keep them apart.
    if (c == '\u200c' || c == '\u200d') {
      return true;
    }
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SURROGATE ->
          false;
      default -> true;
    };
  }

  private static String escape(int c) {
    return String.format(c <= 0xff ? "\\x%02x" : c <= 0xffff ? "\\u%04x" : "\\U%08x", c);
  }

  /** Printable text as lines of at most this width, broken at spaces where there are any. */
  public static List<String> wrap(String text, int width) {
    if (text.length() <= width) {
      return List.of(text);
    }
    // A pattern counts whole characters, so it never cuts an emoji in two.
    Pattern line = Pattern.compile("(.{1,%s}(?= |$)|.{%1$s}) *".formatted(width));
    return line.matcher(text).results().map(found -> found.group(1)).toList();
  }
}
