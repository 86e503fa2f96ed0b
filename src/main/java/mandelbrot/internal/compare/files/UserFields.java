package mandelbrot.internal.compare.files;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a user has added to a saved report by hand, and that no release of ours knows.
 *
 * @param values by their paths. A step is a field's name, or what identifies an item of a list
 */
record UserFields(Map<List<Object>, JsonElement> values) {
  /** The fields by which a race or an entry is found again in a list that has another order. */
  private static final List<String> IDENTITY = List.of("command", "date", "times");

  /** All that {@code saved} has, and {@code ours}, the same report as we would write it, lacks. */
  static UserFields between(JsonObject ours, JsonObject saved) {
    UserFields fields = new UserFields(new LinkedHashMap<>());
    fields.collect(List.of(), ours, saved);
    return fields;
  }

  private void collect(List<Object> path, JsonElement ours, JsonElement saved) {
    Map<Object, JsonElement> known = children(ours);
    children(saved)
        .forEach(
            (step, value) -> {
              List<Object> longer = Stream.concat(path.stream(), Stream.of(step)).toList();
              JsonElement same = known.get(step);
              if (same == null) {
                values.put(longer, value);
              } else {
                collect(longer, same, value);
              }
            });
  }

  private static Map<Object, JsonElement> children(@Nullable JsonElement parent) {
    Map<Object, JsonElement> children = new LinkedHashMap<>();
    if (parent instanceof JsonObject object) {
      children.putAll(object.asMap());
    } else if (parent instanceof JsonArray list) {
      for (JsonElement item : list) {
        if (item instanceof JsonObject object) {
          List<?> identity = IDENTITY.stream().map(object.asMap()::get).toList();
          int twin = 0;
          while (children.putIfAbsent(List.of(identity, twin), item) != null) {
            twin++;
          }
        }
      }
    }
    return children;
  }

  /** Those of the file as a whole, and not of one race or entry. */
  UserFields atTopLevel() {
    Map<List<Object>, JsonElement> top = new LinkedHashMap<>(values);
    top.keySet().removeIf(path -> path.size() > 1);
    return new UserFields(top);
  }

  boolean areAllIn(UserFields others) {
    return others.values.entrySet().containsAll(values.entrySet());
  }

  /** Adds each to its place in that report, and tells whether all found one that was free. */
  boolean addTo(JsonObject report) {
    boolean all = true;
    for (Map.Entry<List<Object>, JsonElement> field : values.entrySet()) {
      List<Object> path = field.getKey();
      JsonElement parent = report;
      for (Object step : path.subList(0, path.size() - 1)) {
        parent = children(parent).get(step);
      }
      all &=
          parent instanceof JsonObject object
              && path.get(path.size() - 1) instanceof String name
              && object
                  .asMap()
                  .computeIfAbsent(name, none -> field.getValue())
                  .equals(field.getValue());
    }
    return all;
  }
}
