package mandelbrot.internal.compare.report;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.Printable;

/** Lays a {@link Page} out as one web page. The template {@code report.html} reads it directly. */
public final class HtmlReport {
  /** A word with an option in it, such as g1=-XX:+UseG1GC. */
  private static final Pattern FLAG = Pattern.compile("(?<!\\S)(\\S*?[^\\w\\s])?-[-A-Za-z]\\S*");

  private HtmlReport() {}

  /** For text that is escaped already. A browser would break a line after a flag's hyphen. */
  private static String keepFlagsWhole(String html) {
    return FLAG.matcher(html).replaceAll("<span class=\"flag\">$0</span>");
  }

  public static String of(Report report) {
    DefaultMustacheFactory templates =
        new DefaultMustacheFactory() {
          @Override
          public void encode(String text, Writer out) {
            super.encode(Printable.of(text), out);
          }
        };
    Function<String, String> withFlags = HtmlReport::keepFlagsWhole;
    return templates
        .compile("mandelbrot/report.html")
        .execute(new StringWriter(), new Object[] {Map.of("withFlags", withFlags), Page.of(report)})
        .toString();
  }
}
