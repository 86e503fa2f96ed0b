package mandelbrot.internal.compare.files;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.text.TextFile;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/** A JSON file of results: the report that it shows, and all its races. */
public final class ResultsFile {
  /** Room for five years of daily races of eight entries. Much more would not fit Java's heap. */
  static final int MAX_MEGABYTES = 48;

  static final String VERSION = "format_version";
  static final String EARLIER = "earlier";

  private static final Pattern POSITION = Pattern.compile("line \\d+ column \\d+");
  private static final Pattern CONFLICT = Pattern.compile("(?m)^<{7} ");
  private static final String REMEDY = "; write one with --export FILE.json";
  private static final String OTHER = "it holds no results of a comparison" + REMEDY;

  /** What tells a file of ours, of a version that we know, from any other JSON. */
  private record Header(@Nullable Integer formatVersion, @Nullable JsonElement results) {}

  /** From the oldest to the one that it shows. */
  final List<Snapshot> snapshots;

  private final History history;

  private ResultsFile(List<Snapshot> snapshots) {
    this.snapshots = snapshots;
    history = Snapshot.history(snapshots);
  }

  /** As it was shown and judged. */
  public Report latest() {
    return snapshots.get(snapshots.size() - 1).report();
  }

  public History history() {
    return history;
  }

  /**
   * Reads and checks the whole file.
   *
   * @param role what an error calls the file
   * @throws UsageException with a message that names the file and the cause
   */
  public static ResultsFile read(String role, Path path) {
    try {
      return parse(TextFile.read(path, MAX_MEGABYTES));
    } catch (IOException e) {
      throw new UsageException("cannot read " + role + " " + path + ": " + FileErrors.cause(e));
    }
  }

  /** Fails with the cause alone. */
  static ResultsFile parse(String text) throws IOException {
    requireKnownVersion(text);
    List<Snapshot> snapshots = new ArrayList<>();
    JsonObject latest = new JsonObject();
    try (JsonReader reader = Json.reader(text)) {
      for (reader.beginObject(); reader.hasNext(); ) {
        String name = reader.nextName();
        if (name.equals(EARLIER) && reader.peek() != JsonToken.NULL) {
          readEarlier(reader, snapshots);
        } else {
          latest.add(name, JsonParser.parseReader(reader));
        }
      }
      latest.remove(EARLIER);
      snapshots.add(0, Snapshot.read(latest, Json.Position.TOP));
    } catch (JsonParseException e) {
      throw new IOException(e.getMessage(), e);
    }
    Collections.reverse(snapshots);
    return new ResultsFile(snapshots);
  }

  /** One at a time, since the tree of a whole file may not fit the heap. */
  private static void readEarlier(JsonReader reader, List<Snapshot> snapshots) throws IOException {
    Json.Position.TOP.require(EARLIER, reader.peek() == JsonToken.BEGIN_ARRAY, "is not a list");
    for (reader.beginArray(); reader.hasNext(); ) {
      String item = EARLIER + "[" + snapshots.size() + "]";
      Json.Position.TOP.require(item, reader.peek() == JsonToken.BEGIN_OBJECT, "is no race");
      JsonObject tree = JsonParser.parseReader(reader).getAsJsonObject();
      snapshots.add(Snapshot.read(tree, Json.Position.TOP.child(item)));
    }
    reader.endArray();
  }

  /** Also refuses what is not JSON at all. */
  static void requireKnownVersion(String text) throws IOException {
    Header header = header(text);
    if (header == null) {
      throw new IOException("it is empty");
    }
    if (header.formatVersion == null || header.formatVersion < 1) {
      throw new IOException(
          header.results == null
              ? OTHER
              : "it has no format_version; hyperfine's own JSON cannot serve, as it names no"
                  + " machine and no verified output"
                  + REMEDY);
    }
    if (header.formatVersion > ReportWriter.FORMAT_VERSION) {
      throw new IOException(
          "its format version %s is newer than this suite's %s; update the suite"
              .formatted(header.formatVersion, ReportWriter.FORMAT_VERSION));
    }
  }

  private static @Nullable Header header(String text) throws IOException {
    try (JsonReader reader = Json.reader(text)) {
      Header header = Json.GSON.fromJson(reader, Header.class);
      if (header != null && reader.peek() != JsonToken.END_DOCUMENT) {
        throw new MalformedJsonException("more follows: " + reader);
      }
      return header;
    } catch (JsonParseException | IOException e) {
      Matcher conflict = CONFLICT.matcher(text);
      if (conflict.find()) {
        throw new IOException(
            ("it has a conflict from git at line %s. To keep the races of both sides, save each"
                    + " side as a file, and join those with: report ours.json theirs.json --export"
                    + " both.json")
                .formatted(text.substring(0, conflict.end()).lines().count()),
            e);
      }
      // The rest of Gson's message is advice for programmers.
      Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
      String invalid = "it is not valid JSON" + (position.find() ? " at " + position.group() : "");
      boolean malformed = e instanceof IOException || e.getCause() instanceof IOException;
      throw new IOException(malformed ? invalid : OTHER, e);
    }
  }
}
