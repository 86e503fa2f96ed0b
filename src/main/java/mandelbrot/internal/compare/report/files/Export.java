package mandelbrot.internal.compare.report.files;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.charts.SvgReport;
import mandelbrot.internal.output.OutputFile;

/** A file to keep results in, in the format that its extension names. */
public final class Export {
  private final Path path;
  private final Function<Report, String> format;

  private Export(Path path, Function<Report, String> format) {
    this.path = path;
    this.format = format;
  }

  /**
   * Chooses the format, and leaves the file alone.
   *
   * @throws IllegalArgumentException if the extension is unknown
   */
  public static Export to(Path path) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".json" -> new Export(path, JsonReport::of);
      case ".csv" -> new Export(path, CsvReport::of);
      case ".md" -> new Export(path, MarkdownReport::of);
      case ".html" -> new Export(path, HtmlReport::of);
      case ".svg" -> new Export(path, SvgReport::of);
      default ->
          throw new IllegalArgumentException(
              "cannot export to "
                  + path
                  + ": the name must end in .json, .csv, .md, .html or .svg");
    };
  }

  /**
   * The same export, for a file that this command has also read. What the file held is kept.
   *
   * @throws IllegalArgumentException if the format is not JSON
   */
  public Export updating(ResultsFile old) {
    if (!path.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      throw new IllegalArgumentException(
          "--export "
              + path
              + " would replace "
              + old.path()
              + ", which this command reads; name another file");
    }
    return new Export(
        path, report -> JsonReport.text(JsonUpdate.of(old.json(), JsonReport.tree(report))));
  }

  /** Replaces the file whole, or fails with a message that names it and the cause. */
  public void write(Report report) throws IOException {
    OutputFile.write(path, format.apply(report).getBytes(StandardCharsets.UTF_8));
  }
}
