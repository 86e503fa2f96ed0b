package mandelbrot.internal.compare.report;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
import java.io.Writer;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.Printable;

/** Lays a {@link Page} out as one web page. The template {@code report.html} reads it directly. */
public final class HtmlReport {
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
        .execute(new StringWriter(), Page.of(report))
        .toString();
  }
}
