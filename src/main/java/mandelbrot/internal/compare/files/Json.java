package mandelbrot.internal.compare.files;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.Strictness;
import com.google.gson.TypeAdapter;
import com.google.gson.annotations.SerializedName;
import com.google.gson.stream.JsonReader;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.verdicts.Change;
import mandelbrot.internal.render.variant.Category;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/** Gson as results files need it: their spelling of names, and errors that name the field. */
final class Json {
  private static final FieldNamingPolicy NAMING = FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES;

  static final Gson GSON =
      new GsonBuilder()
          .setFieldNamingPolicy(NAMING)
          .registerTypeHierarchyAdapter(
              Enum.class,
              (JsonSerializer<Enum<?>>) (one, type, in) -> new JsonPrimitive(nameOf(one)))
          .registerTypeHierarchyAdapter(Enum.class, (JsonDeserializer<Enum<?>>) Json::constant)
          .registerTypeAdapter(
              Entry.class, (JsonSerializer<Entry>) (entry, type, in) -> ReportWriter.entry(entry))
          .registerTypeAdapter(Entry.class, (JsonDeserializer<Entry>) Json::entry)
          .serializeNulls()
          .disableHtmlEscaping()
          .setPrettyPrinting()
          .create();

  static final TypeAdapter<JsonElement> ELEMENTS = GSON.getAdapter(JsonElement.class);

  /** How deeply a file may be nested. Recursion must not overflow the stack. */
  static final int DEEPEST = 512;

  /** Finding these by reflection takes longer than reading their values. */
  private static final ClassValue<List<Component>> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected List<Component> computeValue(Class<?> type) {
          return Stream.of(type.getRecordComponents()).map(Component::of).toList();
        }
      };

  /** A record's component, and what files call it. */
  private record Component(Field field, String name, boolean nullable) {
    static Component of(RecordComponent part) {
      Field field =
          FieldUtils.getDeclaredField(
              part.getDeclaringRecord(), part.getName(), /* forceAccess= */ true);
      SerializedName renamed = field.getAnnotation(SerializedName.class);
      return new Component(
          field,
          renamed == null ? NAMING.translateName(field) : renamed.value(),
          part.getAnnotatedType().isAnnotationPresent(Nullable.class));
    }

    @Nullable Object in(Record record) {
      try {
        return field.get(record);
      } catch (IllegalAccessException e) {
        throw new LinkageError("a record's field is not accessible", e);
      }
    }
  }

  /** A record with rules beyond those of {@link #bind}. */
  interface Checked {
    void check(Position at);
  }

  /** A place in the file, such as results[2].times. */
  record Position(String path) {
    static final Position TOP = new Position("");

    Position child(String name) {
      return new Position(path.isEmpty() || name.startsWith("[") ? path + name : path + "." + name);
    }

    void require(String child, boolean holds, String fault) {
      if (!holds) {
        throw new JsonParseException("it is damaged: " + child(child).path + " " + fault);
      }
    }

    void requireTimes(String child, List<Double> times) {
      for (int i = 0; i < times.size(); i++) {
        // Bounded, so that no ratio or axis made from it overflows.
        boolean possible = times.get(i) >= 1e-12 && times.get(i) <= 1e12;
        require(child + "[" + i + "]", possible, "is not a possible time in seconds");
      }
    }
  }

  private Json() {}

  static JsonReader reader(String text) {
    JsonReader reader = new JsonReader(new StringReader(text));
    reader.setStrictness(Strictness.LENIENT);
    reader.setNestingLimit(DEEPEST);
    return reader;
  }

  static <T> List<T> orEmpty(@Nullable List<T> list) {
    return requireNonNullElse(list, List.of());
  }

  /** How files spell a constant: WHOLE_PROCESS is whole-process. */
  static String nameOf(Enum<?> constant) {
    if (constant instanceof Category category) {
      return category.label();
    }
    return constant instanceof Change.Verdict verdict
        ? verdict.words
        : constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static Enum<?> constant(JsonElement json, Type type, JsonDeserializationContext context) {
    return Stream.of((Enum<?>[]) ((Class<?>) type).getEnumConstants())
        .filter(constant -> json.equals(new JsonPrimitive(nameOf(constant))))
        .findFirst()
        .orElseThrow(() -> new JsonParseException("no such constant"));
  }

  private static Entry entry(JsonElement json, Type type, JsonDeserializationContext context) {
    return bind(json.toString(), SavedRow.class, Position.TOP).entry();
  }

  /**
   * Reads valid JSON as that record. Every component that is not nullable must be there, no number
   * may be negative, and each {@link Checked} record must pass its own check.
   *
   * @throws JsonParseException with a message for the user
   */
  static <T extends Record> T bind(String text, Class<T> shape, Position at) {
    JsonReader reader = reader(text);
    T bound;
    try {
      bound = GSON.fromJson(reader, shape);
    } catch (JsonParseException | NumberFormatException e) {
      String field = at.child(StringUtils.substringAfter(reader.getPath(), ".")).path;
      throw new JsonParseException("it is damaged: " + field + " cannot have that value", e);
    }
    check(bound, at.path, Position.TOP);
    return bound;
  }

  private static void check(@Nullable Object value, String name, Position parent) {
    parent.require(name, value != null, "is missing");
    Position at = parent.child(name);
    if (value instanceof Number number) {
      double amount = number.doubleValue();
      parent.require(name, amount >= 0 && Double.isFinite(amount), "is not a positive number");
    } else if (value instanceof List<?> list) {
      for (int i = 0; i < list.size(); i++) {
        check(list.get(i), "[" + i + "]", at);
      }
    } else if (value instanceof Record record) {
      for (Component part : COMPONENTS.get(record.getClass())) {
        Object inner = part.in(record);
        if (inner != null || !part.nullable) {
          check(inner, part.name, at);
        }
      }
      if (record instanceof Checked checked) {
        checked.check(at);
      }
    }
  }
}
