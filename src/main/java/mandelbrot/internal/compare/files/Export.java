package mandelbrot.internal.compare.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import mandelbrot.internal.compare.report.HtmlReport;
import mandelbrot.internal.compare.report.MarkdownReport;
import mandelbrot.internal.compare.report.SvgReport;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.text.UsageException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A file to keep results in, in the format that its extension names. */
public final class Export {

  /** More than an entry, and each of its runs, usually takes in JSON. */
  private static final int ENTRY_BYTES = 4096, RUN_BYTES = 160;

  private static final Map<String, Function<Report, String>> PAGES =
      Map.of(
          "csv", CsvReport::of,
          "md", MarkdownReport::of,
          "html", HtmlReport::of,
          "svg", SvgReport::of);

  private final Path path;
  private final boolean updates;

  /** Null for JSON. */
  private final @Nullable Function<Report, String> page;

  /**
   * Chooses the format, and leaves the file alone.
   *
   * @param updates whether this command also reads the file, so that all it holds must be kept
   */
  public Export(Path path, boolean updates) {
    this.path = path;
    this.updates = updates;
    String extension =
        StringUtils.substringAfterLast(path.toString(), ".").toLowerCase(Locale.ROOT);
    page = PAGES.get(extension);
    if (page == null && !extension.equals("json")) {
      throw new UsageException(
          "cannot export to " + path + ": the name must end in .json, .csv, .md, .html or .svg");
    }
    if (page != null && updates) {
      throw new UsageException(
          "--export " + path + " would replace results that this command reads; name another file");
    }
  }

  /** Refuses now, before any timing is wasted, a file that could not take so many more runs. */
  public void requireRoomFor(int entries, int runsOfEach) {
    long bytes = entries * (ENTRY_BYTES + (long) RUN_BYTES * runsOfEach);
    if (page == null) {
      requireReadable(
          bytes + (updates && Files.exists(path) ? text(Update.of(path).old()).length : 0));
    }
  }

  /** Replaces the file whole, or fails with a message that names it and the cause. */
  public void write(Report report) throws IOException {
    if (page != null) {
      OutputFile.write(path, page.apply(report).getBytes(UTF_8));
    } else if (updates && Files.exists(path)) {
      update(report);
    } else {
      writeJson(JsonReport.tree(report));
    }
  }

  /** The file is read anew, since someone may have changed it during the race. */
  private void update(Report report) throws IOException {
    try {
      writeJson(Update.of(path).with(report));
    } catch (IOException | UsageException e) {
      Path spare = Files.createTempFile(path.resolveSibling(""), "results-", ".json");
      OutputFile.write(spare, text(JsonReport.tree(report)));
      throw new IOException(e.getMessage() + ". The new results are in " + spare, e);
    }
  }

  private void writeJson(JsonObject json) throws IOException {
    byte[] bytes = text(json);
    requireReadable(bytes.length);
    OutputFile.write(path, bytes);
  }

  private void requireReadable(long bytes) {
    if (bytes > (long) ResultsFile.MAX_MEGABYTES << 20) {
      throw new UsageException(
          "%s would pass %s MB, and could not be read again; start a new file, or make fewer runs"
              .formatted(path, ResultsFile.MAX_MEGABYTES));
    }
  }

  private static byte[] text(JsonObject json) {
    return (Json.GSON.toJson(json) + "\n").getBytes(UTF_8);
  }
}
