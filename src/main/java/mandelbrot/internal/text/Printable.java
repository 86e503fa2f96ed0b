package mandelbrot.internal.text;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes text from another program safe to show on one line of a terminal. */
public final class Printable {
  /**
   * Persian names and emoji need the two exceptions, which only join letters or keep them apart.
   */
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}&&[^\\u200c\\u200d]]");

  private Printable() {}

  /**
   * The text with a visible escape for each character that could move the cursor, reorder the line
   * or hide in it. Backslashes stay, so escaping twice changes nothing.
   */
  public static String of(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(escape(found.group().codePointAt(0))));
  }

  private static String escape(int c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> String.format(c <= 0xff ? "\\x%02x" : c <= 0xffff ? "\\u%04x" : "\\U%08x", c);
    };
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
