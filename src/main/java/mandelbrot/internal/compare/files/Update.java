package mandelbrot.internal.compare.files;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonSyntaxException;
import com.google.gson.Strictness;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.text.TextFile;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;

/** A results file as it is now, ready to take new results without losing anything that it holds. */
record Update(JsonObject old, Report latest) {
  private static final String EARLIER = "earlier";

  /**
   * Reads the file strictly too, since what is read loosely could not be written back as it was.
   */
  static Update of(Path path) {
    Report latest = ResultsFile.read("results", path).latest();
    String refusal = "cannot update " + path + ": ";
    try {
      String text = TextFile.read(path, ResultsFile.MAX_MEGABYTES, CodingErrorAction.REPORT);
      Gson strict = new GsonBuilder().setStrictness(Strictness.STRICT).create();
      return new Update(strict.fromJson(text, JsonObject.class), latest);
    } catch (IOException e) {
      throw new UsageException(refusal + "some of its text would be lost; save it as UTF-8");
    } catch (JsonSyntaxException e) {
      throw new UsageException(
          refusal + "it is not plain JSON, and a comment would be lost; put notes in a field");
    }
  }

  /**
   * The file's new content. Its latest race moves to the head of {@code earlier}, unless the new
   * results repeat all of it, as they do when a late entry is merged in.
   */
  JsonObject with(Report report) {
    JsonObject fresh = JsonReport.tree(report);
    if (isRepeatedIn(report)) {
      addMissing(old, fresh);
      return fresh;
    }
    JsonObject previous = new JsonObject();
    previous.asMap().putAll(old.asMap());
    JsonArray earlier = new JsonArray();
    earlier.add(previous);
    if (previous.remove(EARLIER) instanceof JsonArray older) {
      earlier.addAll(older);
    }
    // The user's own fields stay in sight. The old verdict does not.
    previous.asMap().forEach((name, value) -> fresh.asMap().putIfAbsent(name, value));
    if (report.changes() == null) {
      fresh.remove("baseline");
    }
    fresh.add(EARLIER, earlier);
    return fresh;
  }

  private boolean isRepeatedIn(Report report) {
    Results before = latest.results();
    Results now = report.results();
    return before.machine().equals(now.machine())
        && before.output() == now.output()
        && Objects.equals(latest.changes(), report.changes())
        && new HashSet<>(now.rows()).containsAll(before.rows());
  }

  /** Copies the fields that only the old file has, such as a user's own notes, to their places. */
  private static void addMissing(@Nullable JsonElement from, @Nullable JsonElement to) {
    if (from instanceof JsonObject source && to instanceof JsonObject target) {
      for (String name : source.keySet()) {
        addMissing(source.get(name), target.asMap().putIfAbsent(name, source.get(name)));
      }
    } else if (from instanceof JsonArray sources && to instanceof JsonArray targets) {
      Map<JsonElement, JsonObject> byName = new HashMap<>();
      for (JsonElement item : targets) {
        if (item instanceof JsonObject entry) {
          byName.putIfAbsent(entry.get("command"), entry);
        }
      }
      for (JsonElement item : sources) {
        if (item instanceof JsonObject entry) {
          addMissing(entry, byName.get(entry.get("command")));
        }
      }
    }
  }
}
