package mandelbrot.internal.compare.files;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonSyntaxException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.text.TextFile;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * A JSON file of results: its latest race as it was shown, and all its races.
 *
 * @param races from the oldest to the latest
 */
public record ResultsFile(Report latest, List<Results> races) {
  /** Room for six years of daily races of eight entries. Much more would not fit Java's heap. */
  static final int MAX_MEGABYTES = 48;

  private static final Pattern POSITION = Pattern.compile("line \\d+ column \\d+");
  private static final String REMEDY = "; write one with --export FILE.json";

  private static final String OTHER = "it holds no results of a comparison" + REMEDY;

  /** What tells a file of ours, of a version that we know, from any other JSON. */
  private record Header(@Nullable Integer formatVersion, @Nullable JsonElement results) {}

  /**
   * Reads and checks the whole file.
   *
   * @param role what an error calls the file
   * @throws UsageException with a message that names the file and the cause
   */
  public static ResultsFile read(String role, Path path) {
    String refusal = "cannot read " + role + " " + path + ": ";
    try {
      String text = TextFile.read(path, MAX_MEGABYTES);
      requireKnownVersion(text);
      SavedRace saved = Json.bind(text, SavedRace.class);
      Report latest = saved.report();
      List<Results> races = new ArrayList<>(List.of(latest.results()));
      SavedRace.orEmpty(saved.earlier()).forEach(race -> races.add(race.report().results()));
      Collections.reverse(races);
      return new ResultsFile(latest, races);
    } catch (IOException e) {
      throw new UsageException(refusal + FileErrors.cause(e));
    } catch (JsonParseException e) {
      throw new UsageException(refusal + e.getMessage());
    }
  }

  private static void requireKnownVersion(String text) {
    Header header;
    try {
      header = Json.GSON.fromJson(text, Header.class);
    } catch (JsonSyntaxException e) {
      // The rest of Gson's message is advice for programmers.
      Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
      String invalid = "it is not valid JSON" + (position.find() ? " at " + position.group() : "");
      throw new JsonParseException(
          e.getCause() instanceof IOException ? invalid + REMEDY : OTHER, e);
    }
    if (header == null) {
      throw new JsonParseException("it is empty");
    }
    if (header.formatVersion == null || header.formatVersion < 1) {
      throw new JsonParseException(
          header.results == null
              ? OTHER
              : "it has no format_version; hyperfine's own JSON cannot serve, as it names no"
                  + " machine and no verified output"
                  + REMEDY);
    }
    if (header.formatVersion > JsonReport.FORMAT_VERSION) {
      throw new JsonParseException(
          "its format version %s is newer than this suite's %s; update the suite, or export the results again"
              .formatted(header.formatVersion, JsonReport.FORMAT_VERSION));
    }
  }
}
