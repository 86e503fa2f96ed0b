package mandelbrot.internal.compare.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static mandelbrot.internal.compare.files.Json.orEmpty;

import com.google.gson.annotations.SerializedName;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Category;
import org.jspecify.annotations.Nullable;

/**
 * An entry as it is saved, with its times or its failure.
 *
 * @param rejected how releases up to 1.3 told of a gate once its verdict was gone
 */
record SavedRow(
    String command,
    @SerializedName("class") Category category,
    Map<String, String> parameters,
    @Nullable String path,
    @Nullable String commandLine,
    @Nullable String build,
    @Nullable String jvmFlags,
    Recipe.@Nullable Start start,
    @Nullable String digest,
    @Nullable List<Double> times,
    @Nullable Double firstRun,
    @Nullable Double user,
    @Nullable Double system,
    @Nullable List<Double> userTimes,
    @Nullable List<Double> systemTimes,
    @Nullable List<Double> memoryUsageByte,
    @Nullable Integer race,
    boolean rejected,
    @Nullable String reference,
    @Nullable List<String> profile,
    @Nullable String status,
    @Nullable List<String> diagnosis)
    implements Json.Checked {

  @Override
  public void check(Json.Position at) {
    at.require("parameters.program", parameters.get("program") != null, "is missing");
    at.require("parameters.size", parameters.get("size") != null, "is missing");
    values()
        .forEach(
            (dimension, value) -> {
              boolean sound = !dimension.isCount() || value.matches("[1-9]\\d{0,8}");
              at.require("parameters." + dimension.parameter(), sound, "is not a whole number");
            });
    List<Double> runs = orEmpty(times);
    at.requireTimes("times", runs);
    String uneven = "is not as long as times";
    at.require("user_times", userTimes == null || userTimes.size() == runs.size(), uneven);
    at.require("system_times", systemTimes == null || systemTimes.size() == runs.size(), uneven);
  }

  private Map<Dimension, String> values() {
    Map<Dimension, String> values = new EnumMap<>(Dimension.class);
    for (Dimension dimension : Dimension.values()) {
      values.computeIfAbsent(dimension, key -> parameters.get(key.parameter()));
    }
    return values;
  }

  int numberOfRace() {
    return requireNonNullElse(race, 1);
  }

  Entry entry() {
    String program = requireNonNull(parameters.get("program"));
    Key key =
        new Key(program, Objects.toString(path, ""), values(), Objects.toString(jvmFlags, ""));
    boolean lacksFlags = key.get(Dimension.JDK) != null && key.get(Dimension.FLAGS) == null;
    return new Entry(
        command,
        lacksFlags ? key.with(Dimension.FLAGS, flagsInName(key)) : key,
        category,
        new Recipe(commandLine, build, requireNonNullElse(start, Recipe.Start.OTHER)));
  }

  /**
   * Early releases saved the name of a set of flags only in the brackets of the entry's name, after
   * the other dimensions.
   */
  private String flagsInName(Key key) {
    String opening = key.program() + " (";
    String rest =
        command.startsWith(opening) && command.endsWith(")")
            ? command.substring(opening.length(), command.length() - 1) + ", "
            : "";
    for (Map.Entry<Dimension, String> value : key.values().entrySet()) {
      String label = value.getKey().label(value.getValue()) + ", ";
      rest = rest.startsWith(label) ? rest.substring(label.length()) : rest;
    }
    return rest.isEmpty() ? Key.NO_FLAGS : rest.substring(0, rest.length() - 2);
  }

  Timed timed() {
    return new Timed(
        entry(),
        requireNonNullElse(digest, ""),
        IntStream.range(0, orEmpty(times).size()).mapToObj(this::run).toList(),
        firstRun,
        orEmpty(profile),
        userTimes != null);
  }

  /** Release 1.0 saved only the mean of the processor times, so there each run gets that. */
  private Usage run(int i) {
    List<Double> peaks = orEmpty(memoryUsageByte);
    return new Usage(
        orEmpty(times).get(i),
        user == null || system == null || peaks.size() != orEmpty(times).size()
            ? null
            : new Usage.Resources(
                userTimes == null ? user : userTimes.get(i),
                systemTimes == null ? system : systemTimes.get(i),
                peaks.get(i).longValue()));
  }

  Failed failed() {
    return new Failed(entry(), requireNonNullElse(status, "failed"), orEmpty(diagnosis));
  }
}
