package mandelbrot.internal.verify.diagnose.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import mandelbrot.internal.text.Printable;

/** How a sentence shows a count, or a piece of someone else's output. */
public final class Phrases {
  /** A quotation is cut after this many characters. */
  public static final int QUOTED = 80;

  private Phrases() {}

  /** Whether there are bytes, and they read as UTF-8 text. A raster has control bytes, or 0xff. */
  public static boolean isText(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    // The last character may have been cut in half.
    int malformed = text.indexOf('\uFFFD');
    return !text.isEmpty()
        && (malformed < 0 || (malformed > 0 && malformed == text.length() - 1))
        && text.chars().allMatch(c -> c >= ' ' || (c >= '\t' && c <= '\r') || c == '\033');
  }

  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  public static String quote(String text) {
    boolean cut = text.length() > QUOTED;
    return '"' + Printable.of(cut ? text.substring(0, QUOTED) : text) + (cut ? "...\"" : "\"");
  }

  public static String quote(byte[] bytes) {
    return quote(new String(bytes, UTF_8));
  }
}
