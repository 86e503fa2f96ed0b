package mandelbrot.internal.compare.report.charts;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import mandelbrot.internal.text.Printable;
import org.apache.commons.text.StringEscapeUtils;

/**
 * An SVG drawing that grows to hold its text. It has no background and uses only mid-tones, so it
 * reads on a light page and on a dark one. A colour-scheme query could not do that: it may follow
 * the system's theme while the page follows its own.
 */
final class Canvas {
  static final String INK = "#757d87";
  static final int MARGIN = 12;
  static final int LINE_HEIGHT = 18;

  private static final int FONT_SIZE = 13;
  private static final int LONGEST_LABEL = 36;

  /** Which part of a text lies at its x. */
  enum Anchor {
    START,
    MIDDLE,
    END
  }

  private final StringBuilder body = new StringBuilder();
  private double right;
  private double bottom;

  /** An estimate for the widest of the usual fonts, since the viewer chooses the font. */
  static double widthOf(String text) {
    return FONT_SIZE * Printable.of(text).codePoints().mapToDouble(Canvas::ems).sum();
  }

  /** A name as lines short enough to leave the chart its room. */
  static List<String> label(String name) {
    return Printable.wrap(Printable.of(name), LONGEST_LABEL);
  }

  void title(double y, String text) {
    add(
        "<text x=\"%d\" y=\"%.1f\" font-size=\"16\" font-weight=\"bold\">%s</text>",
        MARGIN, y, escape(text));
    growTo(MARGIN + 1.35 * widthOf(text), y);
  }

  /** Text whose middle is at height y. */
  void text(double x, double y, Anchor anchor, String text) {
    add(
        "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>",
        x, y + FONT_SIZE * 0.35, anchor.name().toLowerCase(Locale.ROOT), escape(text));
    growTo(
        anchor == Anchor.END ? x : x + widthOf(text) / (anchor == Anchor.MIDDLE ? 2 : 1),
        y + FONT_SIZE / 2.0);
  }

  /** Lines of text whose middle is at height y. */
  void text(double x, double y, Anchor anchor, List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      text(x, y + LINE_HEIGHT * (i - (lines.size() - 1) / 2.0), anchor, lines.get(i));
    }
  }

  /** A bar from x, with its middle at height y. It is translucent, so an error bar shows on it. */
  void bar(double x, double y, double width, double height, String colour) {
    add(
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\""
            + " fill-opacity=\"0.55\"/>",
        x, y - height / 2, width, height, colour);
  }

  void gridLine(double x1, double y1, double x2, double y2) {
    add(
        "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" stroke-opacity=\"0.25\"/>",
        x1, y1, x2, y2, INK);
    growTo(x2, y2);
  }

  void line(double x1, double y1, double x2, double y2, String colour, String dashes) {
    add(
        "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" stroke-width=\"2\""
            + " stroke-dasharray=\"%s\"/>",
        x1, y1, x2, y2, colour, dashes);
  }

  void errorBarAcross(double x1, double x2, double y, String colour) {
    add(
        "<path d=\"M%.1f %.1fv10m0 -5H%.1fm0 -5v10\" fill=\"none\" stroke=\"%s\""
            + " stroke-width=\"1.5\"/>",
        x1, y - 5, x2, colour);
  }

  void errorBarUpright(double x, double y1, double y2, String colour) {
    add(
        "<path d=\"M%.1f %.1fh4m-2 0V%.1fm-2 0h4\" fill=\"none\" stroke=\"%s\"/>",
        x - 2, y1, y2, colour);
  }

  /** A closed path, given relative to its centre. */
  void marker(double x, double y, String outline, String colour) {
    add("<path d=\"M%.1f %.1f%s\" fill=\"%s\"/>", x, y, outline, colour);
  }

  /** The lowest point of the text so far. */
  double bottom() {
    return bottom;
  }

  /** The whole file. The details are kept in it, but not drawn. */
  String toSvg(String title, List<String> details) {
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$.0f" height="%2$.0f" \
        viewBox="0 0 %1$.0f %2$.0f" role="img" fill="%3$s" font-size="%4$d" \
        font-family="Helvetica, Arial, sans-serif">
        <title>%5$s</title>
        <desc>%6$s</desc>
        %7$s</svg>
        """,
        right + MARGIN,
        bottom + MARGIN,
        INK,
        FONT_SIZE,
        escape(title),
        details.stream().map(Canvas::escape).collect(joining("\n")),
        body);
  }

  private void growTo(double x, double y) {
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not among our dependencies.
  private void add(String element, Object... values) {
    body.append(String.format(Locale.ROOT, element, values)).append('\n');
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

  private static String escape(String text) {
    return StringEscapeUtils.escapeXml10(Printable.of(text));
  }
}
