package mandelbrot.internal.compare.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonWriter;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.verdicts.Report;

/**
 * What a results file is to hold: a report on top, and below it the snapshots that it does not
 * repeat.
 *
 * @param earlier from the oldest
 */
record Contents(JsonObject top, List<Snapshot> earlier) {
  /**
   * The report, saved on top of what a file has.
   *
   * @param old the file's own snapshots, from the oldest
   * @param sources those of the files that the report was read from
   */
  static Contents of(Report report, List<Snapshot> old, List<Snapshot> sources) {
    List<Snapshot> earlier = joined(old, sources);
    JsonObject top = ReportWriter.tree(report);
    // The user's notes on the file stay in sight.
    for (List<Snapshot> file : List.of(old, sources)) {
      if (!file.isEmpty()) {
        file.get(file.size() - 1).userFields().atTopLevel().addTo(top);
      }
    }
    // Showing a race in another way, or beside another, must not leave a second copy of it.
    History whole = history(earlier, report);
    while (!earlier.isEmpty() && showsRacesOf(report, earlier.get(earlier.size() - 1))) {
      List<Snapshot> fewer = earlier.subList(0, earlier.size() - 1);
      JsonObject annotated = top.deepCopy();
      if (!history(fewer, report).holdsTheSameAs(whole)
          || !earlier.get(fewer.size()).userFields().addTo(annotated)) {
        break;
      }
      top = annotated;
      earlier = fewer;
    }
    return new Contents(top, earlier);
  }

  private static boolean showsRacesOf(Report report, Snapshot snapshot) {
    return snapshot.report().results().races().stream()
        .anyMatch(race -> report.results().races().stream().anyMatch(race::isSameAs));
  }

  private static History history(List<Snapshot> earlier, Report top) {
    return Snapshot.history(earlier).with(List.of(top), Report::results, Report::title);
  }

  /** The old snapshots, and then the others that add a race, a row or a user's field to them. */
  private static List<Snapshot> joined(List<Snapshot> old, List<Snapshot> others) {
    List<Snapshot> all = new ArrayList<>();
    Map<Set<List<?>>, List<Snapshot>> byRows = new HashMap<>();
    for (Snapshot one : Stream.concat(old.stream(), others.stream()).toList()) {
      List<Snapshot> twins =
          byRows.computeIfAbsent(one.report().results().marks(), none -> new ArrayList<>());
      if (all.size() < old.size() || twins.stream().noneMatch(twin -> repeats(one, twin))) {
        twins.add(one);
        all.add(one);
      }
    }
    return all;
  }

  private static boolean repeats(Snapshot one, Snapshot twin) {
    return one.json().equals(twin.json()) || one.userFields().areAllIn(twin.userFields());
  }

  byte[] bytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Writer text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
    JsonWriter writer = Json.GSON.newJsonWriter(text).beginObject();
    writer.setStrictness(Strictness.LENIENT);
    for (Map.Entry<String, JsonElement> field : top.entrySet()) {
      Json.ELEMENTS.write(writer.name(field.getKey()), field.getValue());
    }
    if (!earlier.isEmpty()) {
      writer.name(ResultsFile.EARLIER).beginArray();
      for (int newest = earlier.size() - 1; newest >= 0; newest--) {
        Json.ELEMENTS.write(writer, earlier.get(newest).tree());
      }
      writer.endArray();
    }
    writer.endObject();
    text.append('\n').close();
    return bytes.toByteArray();
  }
}
