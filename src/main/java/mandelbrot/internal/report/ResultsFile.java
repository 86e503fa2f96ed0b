package mandelbrot.internal.report;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonSyntaxException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mandelbrot.internal.image.FileErrors;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.text.TextFile;
import mandelbrot.internal.timing.Entry;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Recipe;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.timing.Timed;
import mandelbrot.internal.variant.Category;

/** Reads back what {@link JsonReport} writes, and says which field is damaged when one is. */
public final class ResultsFile {
  /** Room for some 80,000 runs, yet its parsed form fits a small heap. */
  private static final int MAX_MEGABYTES = 4;

  private static final Pattern POSITION = Pattern.compile("line \\d+ column \\d+");
  private static final String REMEDY = "; write one with --export FILE.json";

  private ResultsFile() {}

  /**
   * Reads the file, or fails with a message that names it and the cause.
   *
   * @param role what the message calls the file
   */
  public static Results read(String role, Path path) throws IOException {
    String refusal = "cannot read " + role + " " + path + ": ";
    try {
      return results(new JsonField("", JsonParser.parseString(TextFile.read(path, MAX_MEGABYTES))));
    } catch (IOException e) {
      throw new IOException(refusal + FileErrors.cause(e), e);
    } catch (JsonSyntaxException e) {
      // The rest of Gson's message is advice for programmers.
      Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
      String where = position.find() ? " at " + position.group() : "";
      throw new IOException(refusal + "it is not valid JSON" + where + REMEDY, e);
    } catch (JsonParseException e) {
      throw new IOException(refusal + e.getMessage(), e);
    }
  }

  private static Results results(JsonField root) {
    requireKnownVersion(root);
    JsonField machine = root.get("machine");
    List<JsonField> timed = root.get("results").items();
    List<JsonField> failures = root.get("failures").items();
    Set<String> names = new HashSet<>();
    for (List<JsonField> entries : List.of(timed, failures)) {
      for (JsonField entry : entries) {
        if (!names.add(entry.get("command").text())) {
          throw entry.get("command").damaged("repeats an earlier name");
        }
      }
    }
    return new Results(
        new Machine(
            machine.get("cpu").text(),
            machine.get("cores").count(),
            machine.get("os").text(),
            machine.get("jdk").text(),
            machine.get("gpu").text(),
            machine.get("build").text()),
        root.get("mode").oneOf(Results.Mode.values(), JsonReport::nameOf),
        // Files without this field come from a release that always discarded.
        root.find("output")
            .map(field -> field.oneOf(Results.Output.values(), JsonReport::nameOf))
            .orElse(Results.Output.DISCARD),
        timed.stream().map(ResultsFile::timed).toList(),
        failures.stream().map(ResultsFile::failure).toList(),
        root.find("interrupted").map(JsonField::truth).orElse(false));
  }

  private static void requireKnownVersion(JsonField root) {
    if (root.json().isJsonNull()) {
      throw new JsonParseException("it is empty");
    }
    if (!root.has("format_version")) {
      throw new JsonParseException(
          root.has("results")
              ? "it has no format_version; hyperfine's own JSON cannot serve, as it names no"
                  + " machine and no verified output"
                  + REMEDY
              : "it holds no results of a comparison" + REMEDY);
    }
    int version = root.get("format_version").count();
    if (version > JsonReport.FORMAT_VERSION) {
      throw new JsonParseException(
          "its format version "
              + version
              + " is newer than this suite's "
              + JsonReport.FORMAT_VERSION
              + "; update the suite, or export the results again");
    }
  }

  private static Entry entry(JsonField field) {
    JsonField parameters = field.get("parameters");
    return new Entry(
        field.get("command").text(),
        parameters.get("program").text(),
        field.get("class").oneOf(Category.values(), Category::label),
        parameters.get("size").count(),
        parameters.find("threads").map(JsonField::count).orElse(null),
        parameters.textOrNull("jdk"),
        new Recipe(
            field.textOrNull("command_line"),
            field.textOrNull("build"),
            field.textOrNull("jvm_flags"),
            field
                .find("start")
                .map(start -> start.oneOf(Recipe.Start.values(), JsonReport::nameOf))
                .orElse(Recipe.Start.OTHER)));
  }

  private static Timed timed(JsonField field) {
    return new Timed(
        entry(field),
        field.find("digest").map(JsonField::text).orElse(""),
        runs(field),
        field.find("first_run").map(JsonField::seconds).orElse(null),
        field.texts("profile"));
  }

  /** The file has only the mean of the processor times, so each run gets that. */
  private static List<Usage> runs(JsonField field) {
    List<Double> times = field.get("times").map(JsonField::seconds);
    if (times.isEmpty()) {
      throw field.get("times").damaged("is empty");
    }
    List<Double> peaks =
        field.find("memory_usage_byte").map(list -> list.map(JsonField::amount)).orElse(List.of());
    if (peaks.size() != times.size() || !field.has("user") || !field.has("system")) {
      return times.stream().map(seconds -> new Usage(seconds, null)).toList();
    }
    double user = field.get("user").amount();
    double system = field.get("system").amount();
    return IntStream.range(0, times.size())
        .mapToObj(
            i ->
                new Usage(
                    times.get(i), new Usage.Resources(user, system, peaks.get(i).longValue())))
        .toList();
  }

  private static Failure failure(JsonField field) {
    String status = field.find("status").map(JsonField::text).orElse("failed");
    return new Failure(entry(field), status, field.texts("diagnosis"));
  }
}
