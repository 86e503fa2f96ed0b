package mandelbrot.internal.report;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import mandelbrot.internal.text.Printable;

/** What the reader's terminal can show. */
record Screen(Charset charset, boolean colour) {
  private static final String EIGHTHS = "▏▎▍▌▋▊▉█";

  /** A style, with its ANSI code. */
  enum Ink {
    PLAIN(0),
    BOLD(1),
    RED(31),
    GREEN(32),
    YELLOW(33),
    CYAN(36);

    private final int code;

    Ink(int code) {
      this.code = code;
    }
  }

  static Screen standardOutput(boolean colour) {
    // Java 17 has no stdout.encoding.
    String name = System.getProperty("stdout.encoding", System.getProperty("native.encoding"));
    try {
      return new Screen(Charset.forName(name), colour);
    } catch (IllegalArgumentException unknownCharset) {
      return new Screen(StandardCharsets.US_ASCII, colour);
    }
  }

  /** The text with escapes for control characters and for those that the charset lacks. */
  String safe(String text) {
    CharsetEncoder encoder = charset.newEncoder();
    StringBuilder safe = new StringBuilder();
    for (int point : Printable.of(text).codePoints().toArray()) {
      String character = Character.toString(point);
      safe.append(
          encoder.canEncode(character) ? character : String.format(Locale.ROOT, "<U+%04X>", point));
    }
    return safe.toString();
  }

  String paint(Ink ink, String text) {
    return colour && ink != Ink.PLAIN ? "\033[" + ink.code + "m" + text + "\033[0m" : text;
  }

  String plusMinus() {
    return charset.newEncoder().canEncode('±') ? "±" : "+-";
  }

  /** A bar of about this many columns, and never invisible. */
  String bar(double columns) {
    if (!charset.newEncoder().canEncode(EIGHTHS)) {
      return "#".repeat(Math.max(1, (int) Math.round(columns)));
    }
    int eighths = Math.max(1, (int) Math.round(8 * columns));
    return "█".repeat((eighths - 1) / 8) + EIGHTHS.charAt((eighths - 1) % 8);
  }
}
