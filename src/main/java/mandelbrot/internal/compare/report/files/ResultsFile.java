package mandelbrot.internal.compare.report.files;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonSyntaxException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.Change;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.Criteria;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.text.TextFile;

/** Reads back what {@link JsonReport} writes, and says which field is damaged when one is. */
public record ResultsFile(Path path, JsonObject json, Results results, Criteria criteria) {
  /** Room for some 80,000 runs, yet its parsed form fits a small heap. */
  private static final int MAX_MEGABYTES = 4;

  private static final Pattern POSITION = Pattern.compile("line \\d+ column \\d+");
  private static final String REMEDY = "; write one with --export FILE.json";

  /**
   * Reads the file, or fails with a message that names it and the cause.
   *
   * @param role what the message calls the file
   */
  public static ResultsFile read(String role, Path path) throws IOException {
    String refusal = "cannot read " + role + " " + path + ": ";
    try {
      JsonField root =
          new JsonField("", JsonParser.parseString(TextFile.read(path, MAX_MEGABYTES)));
      Results results = results(root);
      return new ResultsFile(path, root.json().getAsJsonObject(), results, criteria(root, results));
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
    Machine machine = machine(root);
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
        machine,
        root.get("mode").oneOf(Results.Mode.values(), JsonReport::nameOf),
        output(root),
        timed.stream().map(ResultsFile::timed).toList(),
        failures.stream().map(ResultsFile::failure).toList(),
        root.find("interrupted").map(JsonField::truth).orElse(false),
        new Results.Details(
            root.textOr("title", ""), root.texts("lineup"), root.texts("warnings")));
  }

  private static Machine machine(JsonField parent) {
    JsonField machine = parent.get("machine");
    return new Machine(
        machine.get("cpu").text(),
        machine.get("cores").count(),
        machine.get("os").text(),
        machine.get("jdk").text(),
        machine.get("gpu").text(),
        machine.get("build").text());
  }

  /** Files without this field come from a release that always discarded. */
  private static Results.Output output(JsonField parent) {
    return parent.constantOr("output", Results.Output.DISCARD);
  }

  /** The reference and the verdicts that the results were saved with. */
  private static Criteria criteria(JsonField root, Results results) {
    Map<String, TimedEntry> byName = new HashMap<>();
    results.timed().forEach(timed -> byName.put(timed.entry().name(), timed));
    String reference =
        root.get("results").items().stream()
            .flatMap(entry -> Stream.ofNullable(byName.get(entry.textOrNull("reference"))))
            .map(timed -> results.sweep().nameAmongRivals(timed.entry()))
            .findFirst()
            .orElse(null);
    Metric metric = root.constantOr("metric", Metric.WALL);
    Changes changes =
        root.find("baseline")
            .map(
                saved ->
                    new Changes(
                        new Results(
                            machine(saved),
                            results.mode(),
                            output(saved),
                            List.of(),
                            List.of(),
                            false),
                        results,
                        reference,
                        saved.find("fail_if_slower").map(JsonField::amount).orElse(null),
                        metric,
                        saved.get("changes").items().stream()
                            .flatMap(
                                change ->
                                    Stream.ofNullable(byName.get(change.get("command").text()))
                                        .map(now -> change(change, now)))
                            .toList(),
                        saved.texts("new").stream()
                            .flatMap(name -> Stream.ofNullable(byName.get(name)))
                            .map(TimedEntry::entry)
                            .toList(),
                        saved.texts("not_run")))
            .orElse(null);
    return new Criteria(reference, null, null, metric, changes);
  }

  private static Change change(JsonField field, TimedEntry now) {
    Ratio.Interval interval =
        field.has("change_low")
            ? new Ratio.Interval(
                field.get("change_low").amount(), field.get("change_high").amount())
            : null;
    // The file says "slower" for a regression too; the field "regression" tells them apart.
    Change.Verdict verdict =
        field.get("verdict").oneOf(Change.Verdict.values(), known -> known.words);
    return new Change(
        now,
        field.get("baseline_median").seconds(),
        field.get(field.has("baseline_value") ? "baseline_value" : "baseline_median").amount(),
        field.textOr("settings_before", ""),
        field.find("change").map(value -> new Ratio(value.amount(), interval)).orElse(null),
        field.get("regression").truth() ? Change.Verdict.REGRESSION : verdict);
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
    return new Entry(
        field.get("command").text(),
        key(field),
        field.get("class").oneOf(Category.values(), Category::label),
        new Recipe(
            field.textOrNull("command_line"),
            field.textOrNull("build"),
            field.constantOr("start", Recipe.Start.OTHER)));
  }

  private static Key key(JsonField entry) {
    JsonField parameters = entry.get("parameters");
    Map<Dimension, String> values = new EnumMap<>(Dimension.class);
    for (Dimension dimension : Dimension.values()) {
      if (dimension == Dimension.SIZE || parameters.has(dimension.parameter())) {
        JsonField value = parameters.get(dimension.parameter());
        values.put(dimension, dimension.isCount() ? "" + value.count() : value.text());
      }
    }
    Key key = new Key(parameters.get("program").text(), values, entry.textOr("jvm_flags", ""));
    if (values.containsKey(Dimension.JDK) && !values.containsKey(Dimension.FLAGS)) {
      values.put(Dimension.FLAGS, flagsNamedIn(entry.get("command").text(), key));
    }
    return key;
  }

  /**
   * The name of the set of flags, for a file without the parameter {@code flags}: what is left in
   * the brackets of the entry's name after the other dimensions.
   */
  private static String flagsNamedIn(String name, Key key) {
    String start = key.program() + " (";
    String rest =
        name.startsWith(start) && name.endsWith(")")
            ? name.substring(start.length(), name.length() - 1) + ", "
            : "";
    for (Map.Entry<Dimension, String> value : key.values().entrySet()) {
      String label = value.getKey().label(value.getValue()) + ", ";
      rest = rest.startsWith(label) ? rest.substring(label.length()) : rest;
    }
    return rest.isEmpty() ? Key.NO_FLAGS : rest.substring(0, rest.length() - 2);
  }

  private static TimedEntry timed(JsonField field) {
    return new TimedEntry(
        entry(field),
        field.textOr("digest", ""),
        runs(field),
        field.find("first_run").map(JsonField::seconds).orElse(null),
        field.texts("profile"),
        field.find("race").map(JsonField::count).orElse(1),
        field.has("user_times"));
  }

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
    List<Double> user = ofEachRun(field, "user", times.size());
    List<Double> system = ofEachRun(field, "system", times.size());
    return IntStream.range(0, times.size())
        .mapToObj(
            i ->
                new Usage(
                    times.get(i),
                    new Usage.Resources(user.get(i), system.get(i), peaks.get(i).longValue())))
        .toList();
  }

  /** Earlier releases saved only the mean of the processor times, so there each run gets that. */
  private static List<Double> ofEachRun(JsonField entry, String name, int runs) {
    List<Double> mean = Collections.nCopies(runs, entry.get(name).amount());
    List<Double> seconds =
        entry.find(name + "_times").map(list -> list.map(JsonField::amount)).orElse(mean);
    if (seconds.size() != runs) {
      throw entry.get(name + "_times").damaged("is not as long as times");
    }
    return seconds;
  }

  private static FailedEntry failure(JsonField field) {
    String status = field.textOr("status", "failed");
    return new FailedEntry(entry(field), status, field.texts("diagnosis"));
  }
}
