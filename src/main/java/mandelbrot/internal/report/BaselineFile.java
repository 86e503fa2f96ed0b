package mandelbrot.internal.report;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonSyntaxException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mandelbrot.internal.image.FileErrors;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.timing.Entry;
import mandelbrot.internal.timing.Recipe;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.timing.Times;
import mandelbrot.internal.variant.Category;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads back what {@link JsonReport} writes, and says which field is damaged when one is. */
final class BaselineFile {
  private static final Pattern POSITION = Pattern.compile("line \\d+ column \\d+");

  private BaselineFile() {}

  static Baseline read(Path path) throws IOException {
    try {
      return baseline(new Field("", parse(path)));
    } catch (IOException e) {
      throw refusal(path, FileErrors.cause(e), e);
    } catch (JsonSyntaxException e) {
      // The rest of Gson's message is advice for programmers.
      Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
      String where = position.find() ? " at " + position.group() : "";
      throw refusal(
          path, "it is not valid JSON" + where + "; write one with --export FILE.json", e);
    } catch (JsonParseException e) {
      throw refusal(path, String.valueOf(e.getMessage()), e);
    }
  }

  private static IOException refusal(Path path, String reason, Exception cause) {
    return new IOException(Printable.of("cannot read baseline " + path + ": " + reason), cause);
  }

  private static JsonElement parse(Path path) throws IOException {
    try (BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(path))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      String charset = Objects.requireNonNullElse(bytes.getBOMCharsetName(), "UTF-8");
      return JsonParser.parseReader(new InputStreamReader(bytes, charset));
    }
  }

  private static Baseline baseline(Field root) {
    requireKnownVersion(root);
    Field machine = root.get("machine");
    Map<Entry, Times> times = new LinkedHashMap<>();
    List<String> names = new ArrayList<>();
    for (Field result : root.get("results").items()) {
      Entry entry = entry(result);
      if (names.contains(entry.name())) {
        throw result.get("command").damaged("repeats an earlier name");
      }
      names.add(entry.name());
      times.put(entry, times(result.get("times")));
    }
    return new Baseline(
        new Machine(
            machine.get("cpu").text(),
            machine.get("cores").count(),
            machine.get("os").text(),
            machine.get("jdk").text(),
            machine.get("gpu").text(),
            machine.get("build").text()),
        mode(root.get("mode")),
        times,
        root.get("failures").items().stream().map(BaselineFile::entry).toList());
  }

  private static void requireKnownVersion(Field root) {
    if (root.json().isJsonNull()) {
      throw new JsonParseException("it is empty");
    }
    if (!root.has("format_version")) {
      throw new JsonParseException(
          root.has("results")
              ? "it has no format_version; hyperfine's own JSON cannot serve, as it names no"
                  + " machine and no verified output; write one with --export FILE.json"
              : "it holds no results of a comparison; write one with --export FILE.json");
    }
    int version = root.get("format_version").count();
    if (version > JsonReport.FORMAT_VERSION) {
      throw new JsonParseException(
          "its format version "
              + version
              + " is newer than this suite's "
              + JsonReport.FORMAT_VERSION
              + "; update the suite, or export the baseline again");
    }
  }

  private static Results.Mode mode(Field field) {
    for (Results.Mode mode : Results.Mode.values()) {
      if (JsonReport.nameOf(mode).equals(field.text())) {
        return mode;
      }
    }
    throw field.damaged("is neither whole-process nor jmh");
  }

  private static Entry entry(Field field) {
    Field parameters = field.get("parameters");
    return new Entry(
        field.get("command").text(),
        parameters.get("program").text(),
        category(field.get("class")),
        parameters.get("size").count(),
        parameters.has("threads") ? parameters.get("threads").count() : null,
        parameters.has("jdk") ? parameters.get("jdk").text() : null,
        Recipe.UNKNOWN);
  }

  private static Category category(Field field) {
    for (Category category : Category.values()) {
      if (category.label().equals(field.text())) {
        return category;
      }
    }
    throw field.damaged("is not a class");
  }

  private static Times times(Field field) {
    List<Double> seconds = field.items().stream().map(Field::number).toList();
    if (seconds.isEmpty()) {
      throw field.damaged("is empty");
    }
    return new Times(seconds);
  }

  /** A JSON value that knows where it is, such as results[2].times. */
  private record Field(String path, JsonElement json) {
    boolean has(String name) {
      return json.isJsonObject()
          && json.getAsJsonObject().has(name)
          && !json.getAsJsonObject().get(name).isJsonNull();
    }

    Field get(String name) {
      String child = path.isEmpty() ? name : path + "." + name;
      if (!has(name)) {
        throw new Field(child, json).damaged("is missing");
      }
      return new Field(child, json.getAsJsonObject().get(name));
    }

    List<Field> items() {
      if (!json.isJsonArray()) {
        throw damaged("is not a list");
      }
      return IntStream.range(0, json.getAsJsonArray().size())
          .mapToObj(i -> new Field(path + "[" + i + "]", json.getAsJsonArray().get(i)))
          .toList();
    }

    String text() {
      if (!json.isJsonPrimitive()) {
        throw damaged("is not a single value");
      }
      return json.getAsString();
    }

    double number() {
      double number;
      try {
        number = Double.parseDouble(text());
      } catch (NumberFormatException e) {
        throw damaged("is not a number");
      }
      if (number <= 0 || !Double.isFinite(number)) {
        throw damaged("is not a positive number");
      }
      return number;
    }

    int count() {
      double number = number();
      if (number != (int) number) {
        throw damaged("is not a whole number in range");
      }
      return (int) number;
    }

    JsonParseException damaged(String fault) {
      return new JsonParseException("it is damaged: " + path + " " + fault);
    }
  }
}
