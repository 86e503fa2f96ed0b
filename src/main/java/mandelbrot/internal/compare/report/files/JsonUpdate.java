package mandelbrot.internal.compare.report.files;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes results over the JSON file that they, or their baseline, were read from. */
final class JsonUpdate {
  private static final String EARLIER = "earlier";

  private JsonUpdate() {}

  /**
   * The new content, with all that only the old one has. Measurements and verdicts that are
   * replaced move to the list {@code earlier}, with the rest of their file. A later update drops an
   * item of that list once every entry in it has newer times, which bounds the file's size.
   */
  static JsonObject of(JsonObject old, JsonObject fresh) {
    JsonObject previous = old.deepCopy();
    JsonElement history = previous.remove(EARLIER);
    boolean sameRace = times(old).equals(times(fresh));
    if (sameRace && (!old.has("baseline") || sameVerdicts(old, fresh))) {
      addMissing(old, fresh);
      return fresh;
    }
    Set<String> newer = new HashSet<>(times(previous).keySet());
    JsonArray earlier = new JsonArray();
    earlier.add(previous);
    for (JsonElement item : history instanceof JsonArray items ? items : new JsonArray()) {
      if (sameRace || (item instanceof JsonObject file && newer.addAll(times(file).keySet()))) {
        earlier.add(item);
      }
    }
    fresh.add(EARLIER, earlier);
    return fresh;
  }

  private static boolean sameVerdicts(JsonObject old, JsonObject fresh) {
    JsonElement completed = old.get("baseline").deepCopy();
    addMissing(fresh.get("baseline"), completed);
    return completed.equals(fresh.get("baseline"));
  }

  /** Each timed entry's times, by its name, size and thread count. */
  private static Map<String, List<Double>> times(JsonObject file) {
    Map<String, List<Double>> times = new HashMap<>();
    for (JsonField entry : new JsonField("", file).get("results").items()) {
      times.put(
          entry.get("command").text() + entry.get("parameters").json(),
          entry.get("times").map(JsonField::seconds));
    }
    return times;
  }

  /** Copies fields that this release does not write, such as a user's own notes. */
  private static void addMissing(@Nullable JsonElement from, @Nullable JsonElement to) {
    if (from instanceof JsonObject source && to instanceof JsonObject target) {
      for (String name : source.keySet()) {
        addMissing(source.get(name), target.asMap().putIfAbsent(name, source.get(name)));
      }
    } else if (from instanceof JsonArray sources && to instanceof JsonArray targets) {
      for (JsonElement source : sources) {
        for (JsonElement target : targets) {
          if (source instanceof JsonObject a
              && target instanceof JsonObject b
              && Objects.equals(a.get("command"), b.get("command"))) {
            addMissing(a, b);
          }
        }
      }
    }
  }
}
