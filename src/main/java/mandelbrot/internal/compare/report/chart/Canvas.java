package mandelbrot.internal.compare.report.chart;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.text.Tone;
import org.apache.commons.text.StringEscapeUtils;

/**
 * An SVG drawing that grows downwards to hold its text. It has no background and uses only
 * mid-tones, so it reads on a light page and on a dark one. A colour-scheme query could not do
 * that: it may follow the system's theme while the page follows its own.
 */
public final class Canvas {
  static final String INK = "#757d87";
  static final String BLUE = "#3584e4";
  static final String GRID = "stroke='" + INK + "' stroke-opacity='.3'";
  static final int LINE_HEIGHT = 16;

  private static final int FONT_SIZE = 12;

  private final StringBuilder body = new StringBuilder();
  private double bottom;

  /** An estimate for the widest of the usual fonts, since the viewer chooses the font. */
  public static double widthOf(String text) {
    return FONT_SIZE * Printable.of(text).codePoints().mapToDouble(Canvas::ems).sum();
  }

  /** One line, whose middle is at height y. The anchor is SVG's: start, middle or end. */
  public void text(double x, double y, String anchor, String text) {
    line(x, y, "text-anchor='" + anchor + "'", text);
  }

  /** Text that is wrapped to a width, with more attributes if wanted. Returns where it ends. */
  public double paragraph(double x, double top, double width, String text, String attributes) {
    String safe = Printable.of(text);
    int characters = (int) (width / (0.36 * FONT_SIZE));
    while (characters > 2
        && Printable.wrap(safe, characters).stream().anyMatch(line -> widthOf(line) > width)) {
      characters--;
    }
    double y = top;
    for (String line : Printable.wrap(safe, characters)) {
      line(x, y + LINE_HEIGHT / 2.0, attributes, line);
      y += LINE_HEIGHT;
    }
    return y;
  }

  private void line(double x, double y, String attributes, String text) {
    add("<text x='%.1f' y='%.1f' %s>%s</text>", x, y + FONT_SIZE * 0.35, attributes, escape(text));
    bottom = Math.max(bottom, y + LINE_HEIGHT / 2.0);
  }

  /** A grid line across a plot at height y, with its label to the left of the plot. */
  void tick(double y, String label) {
    add("<line x2='100%%' y1='%.1f' y2='%1$.1f' %s/>", y, GRID);
    text(-6, y, "end", label);
  }

  /** Elements in a box of their own, to which their percentages refer. */
  public void box(double x, double y, double width, double height, String elements) {
    add(
        "<svg x='%.1f' y='%.1f' width='%.1f' height='%.1f' overflow='visible'>%s</svg>",
        x, y, width, height, elements);
    bottom = Math.max(bottom, y + height);
  }

  /** What has been drawn, to go inside another drawing. */
  String elements() {
    return body.toString();
  }

  public static String colour(Tone tone) {
    return switch (tone) {
      case PLAIN -> INK;
      case GOOD -> "#2a9d62";
      case BAD -> "#e0483e";
      case WARNING -> "#a87a14";
    };
  }

  /** The lowest point so far. */
  public double bottom() {
    return bottom;
  }

  /** The whole drawing. The details are kept in it, but not drawn. */
  public String toSvg(int width, String title, List<String> details) {
    return format(
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$.0f" \
        viewBox="0 0 %1$d %2$.0f" role="img" fill="%3$s" font-size="%4$d" \
        font-family="Helvetica, Arial, sans-serif">
        <title>%5$s</title>
        <desc>%6$s</desc>
        %7$s</svg>
        """,
        width,
        bottom + LINE_HEIGHT / 2.0,
        INK,
        FONT_SIZE,
        escape(title),
        details.stream().map(Canvas::escape).collect(joining("\n")),
        body);
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not among our dependencies.
  void add(String element, Object... values) {
    body.append(format(element, values)).append('\n');
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  static String point(double x, double y) {
    return format("%.1f %.1f", x, y);
  }

  private static double ems(int character) {
    if (character >= 0x2E80 || "mwMW@%".indexOf(character) >= 0) {
      return 1;
    }
    if (" ,.:;'|()-fijlrt".indexOf(character) >= 0) {
      return 0.36;
    }
    return Character.isLowerCase(character) || Character.isDigit(character) ? 0.63 : 0.78;
  }

  static String escape(String text) {
    return StringEscapeUtils.escapeXml10(Printable.of(text));
  }
}
