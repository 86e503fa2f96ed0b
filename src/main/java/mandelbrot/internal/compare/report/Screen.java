package mandelbrot.internal.compare.report;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Locale;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.text.Tone;
import picocli.CommandLine.Help.Ansi.Style;
import picocli.CommandLine.Model.UsageMessageSpec;

/** What the reader's terminal can show. */
public record Screen(Charset charset, boolean colour, int columns) {
  /** The width of a file or a pipe, which has no limit. */
  public static final int ENDLESS = Integer.MAX_VALUE;

  static final Style PLAIN = Style.reset;

  private static final int FEWEST_COLUMNS = 40;
  private static final String EIGHTHS = "▏▎▍▌▋▊▉█";

  public static Screen standardOutput(Charset charset, boolean isTerminal, boolean colour) {
    String told = System.getenv().getOrDefault("COLUMNS", "");
    int columns = ENDLESS;
    if (told.matches("[1-9]\\d{0,4}")) {
      columns = Integer.parseInt(told);
    } else if (isTerminal) {
      // picocli asks the terminal, and takes 80 if it cannot.
      columns = new UsageMessageSpec().autoWidth(true).width();
    }
    return new Screen(charset, colour, Math.max(FEWEST_COLUMNS, columns));
  }

  /** The text with escapes for control characters and for those that the charset lacks. */
  public String safe(String text) {
    CharsetEncoder encoder = charset.newEncoder();
    StringBuilder safe = new StringBuilder();
    for (int point :
        Printable.of(encoder.canEncode('±') ? text : text.replace("±", "+-"))
            .codePoints()
            .toArray()) {
      String character = Character.toString(point);
      safe.append(
          encoder.canEncode(character) ? character : String.format(Locale.ROOT, "<U+%04X>", point));
    }
    return safe.toString();
  }

  String paint(Style style, String text) {
    return colour && style != PLAIN && !text.isEmpty() ? style.on() + text + PLAIN.on() : text;
  }

  static Style styleOf(Tone tone) {
    return switch (tone) {
      case PLAIN -> PLAIN;
      case GOOD -> Style.fg_green;
      case BAD -> Style.fg_red;
      case WARNING -> Style.fg_yellow;
    };
  }

  /** A bar of about this many columns, and never invisible. */
  public String bar(double columns) {
    if (!charset.newEncoder().canEncode(EIGHTHS)) {
      return "#".repeat(Math.max(1, (int) Math.round(columns)));
    }
    int eighths = Math.max(1, (int) Math.round(8 * columns));
    return "█".repeat((eighths - 1) / 8) + EIGHTHS.charAt((eighths - 1) % 8);
  }
}
