package mandelbrot.internal.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import mandelbrot.internal.text.Printable;

/** How a sentence shows a count, or a piece of someone else's output. */
final class Words {
  /** A quotation is cut after this many characters. */
  static final int QUOTED = 80;

  private Words() {}

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  static String quote(String text) {
    boolean cut = text.length() > QUOTED;
    return '"' + Printable.of(cut ? text.substring(0, QUOTED) : text) + (cut ? "...\"" : "\"");
  }

  static String quote(byte[] bytes, int from, int to) {
    return quote(new String(bytes, from, to - from, UTF_8));
  }
}
