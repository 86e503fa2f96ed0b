package mandelbrot.internal.compare.report.files;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON value that knows where it is, such as results[2].times, and says so if it is damaged. */
record JsonField(String path, JsonElement json) {
  boolean has(String name) {
    return find(name).isPresent();
  }

  /** Empty if the field is absent or null. */
  Optional<JsonField> find(String name) {
    return Optional.ofNullable(json.isJsonObject() ? json.getAsJsonObject().get(name) : null)
        .filter(child -> !child.isJsonNull())
        .map(child -> new JsonField(pathOf(name), child));
  }

  JsonField get(String name) {
    return find(name).orElseThrow(() -> new JsonField(pathOf(name), json).damaged("is missing"));
  }

  @Nullable String textOrNull(String name) {
    return find(name).map(JsonField::text).orElse(null);
  }

  String textOr(String name, String otherwise) {
    return find(name).map(JsonField::text).orElse(otherwise);
  }

  /** The constant that the field spells as {@link JsonReport#nameOf} does. */
  <E extends Enum<E>> E constantOr(String name, E otherwise) {
    E[] constants = otherwise.getDeclaringClass().getEnumConstants();
    return find(name).map(field -> field.oneOf(constants, JsonReport::nameOf)).orElse(otherwise);
  }

  /** Empty if the list is absent. */
  List<String> texts(String name) {
    return find(name).map(list -> list.map(JsonField::text)).orElse(List.of());
  }

  List<JsonField> items() {
    return map(item -> item);
  }

  <T> List<T> map(Function<JsonField, T> reader) {
    if (!json.isJsonArray()) {
      throw damaged("is not a list");
    }
    return IntStream.range(0, json.getAsJsonArray().size())
        .mapToObj(i -> new JsonField(path + "[" + i + "]", json.getAsJsonArray().get(i)))
        .map(reader)
        .toList();
  }

  String text() {
    if (!json.isJsonPrimitive()) {
      throw damaged("is not a single value");
    }
    return json.getAsString();
  }

  <T> T oneOf(T[] values, Function<T, String> name) {
    return Stream.of(values)
        .filter(value -> name.apply(value).equals(text()))
        .findFirst()
        .orElseThrow(
            () ->
                damaged(
                    "is neither " + String.join(" nor ", Stream.of(values).map(name).toList())));
  }

  boolean truth() {
    return oneOf(new Boolean[] {true, false}, String::valueOf);
  }

  /** Bounded, so that no ratio or axis made from it overflows. */
  double seconds() {
    double seconds = positive();
    if (seconds < 1e-12 || seconds > 1e12) {
      throw damaged("is not a possible time in seconds");
    }
    return seconds;
  }

  /** Zero or more. */
  double amount() {
    if (number() > Long.MAX_VALUE) {
      throw damaged("is too large");
    }
    return number() == 0 ? 0 : positive();
  }

  int count() {
    double number = positive();
    if (number != (int) number) {
      throw damaged("is not a whole number in range");
    }
    return (int) number;
  }

  JsonParseException damaged(String fault) {
    return new JsonParseException("it is damaged: " + path + " " + fault);
  }

  private double positive() {
    double number = number();
    if (number <= 0 || !Double.isFinite(number)) {
      throw damaged("is not a positive number");
    }
    return number;
  }

  private double number() {
    try {
      return Double.parseDouble(text());
    } catch (NumberFormatException e) {
      throw damaged("is not a number");
    }
  }

  private String pathOf(String name) {
    return path.isEmpty() ? name : path + "." + name;
  }
}
