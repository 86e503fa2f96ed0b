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

  /** For text that is escaped already. A browser would break a line after a flag's hyphen. */
  private static final Function<String, String> KEEP_FLAGS_WHOLE =
      html -> FLAG.matcher(html).replaceAll("<span class=\"flag\">$0</span>");

  private HtmlReport() {}

  public static String of(Report report) {
    DefaultMustacheFactory templates =
        new DefaultMustacheFactory() {
          @Override
          public void encode(String text, Writer out) {
            super.encode(Printable.of(text), out);
          }
        };
    return templates
        .compile("mandelbrot/report.html")
        .execute(
            new StringWriter(),
            new Object[] {Map.of("withFlags", KEEP_FLAGS_WHOLE), Page.of(report)})
        .toString();
  }
}
