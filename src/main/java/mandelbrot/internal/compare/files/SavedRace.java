package mandelbrot.internal.compare.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.annotations.SerializedName;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Changes;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Results.Mode;
import mandelbrot.internal.compare.results.Results.Origin;
import mandelbrot.internal.compare.results.Results.Output;
import mandelbrot.internal.compare.results.Results.Warning;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Category;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a results file, as far as reading it needs: the figures that can be worked out again
 * are left out. docs/formats.md explains each field. What an earlier release did not write is
 * nullable, and {@link Json#bind} insists on the rest.
 *
 * @param earlier the races that this one has replaced, newest first
 */
record SavedRace(
    Machine machine,
    Mode mode,
    @Nullable Output output,
    @Nullable Metric metric,
    @Nullable String title,
    @Nullable List<Origin> races,
    @Nullable List<String> lineup,
    @Nullable List<String> references,
    @Nullable List<String> warnings,
    boolean interrupted,
    List<Row> results,
    List<Row> failures,
    @Nullable Changes baseline,
    @Nullable List<SavedRace> earlier)
    implements Json.Checked {

  @Override
  public void check(Json.Position at) {
    at.require("machine.cores", machine.cores() > 0, "is not a positive number");
    Set<String> names = new HashSet<>();
    String repeats = "repeats an earlier name";
    for (int i = 0; i < results.size(); i++) {
      Row row = results.get(i);
      at.require("results[" + i + "].command", names.add(row.command), repeats);
      at.require("results[" + i + "].times", !orEmpty(row.times).isEmpty(), "is empty or missing");
    }
    for (int i = 0; i < failures.size(); i++) {
      at.require("failures[" + i + "].command", names.add(failures.get(i).command), repeats);
    }
  }

  /** The race as it was shown and judged. */
  Report report() {
    Map<String, Integer> places = new HashMap<>();
    orEmpty(lineup).forEach(name -> places.putIfAbsent(name, places.size()));
    Predicate<String> rejected = baseline == null ? name -> false : baseline.rejected();
    List<Result> rows =
        Stream.<Result>concat(
                results.stream().map(row -> row.timed(rejected.test(row.command))),
                failures.stream().map(Row::failed))
            .sorted(Comparator.comparingInt(row -> places.getOrDefault(row.entry().name(), -1)))
            .toList();
    Set<String> named = new HashSet<>(orEmpty(references));
    results.forEach(row -> Stream.ofNullable(row.reference).forEach(named::add));
    return new Report(
        new Results(
            machine,
            mode,
            // The release that did not write this field always discarded.
            requireNonNullElse(output, Output.DISCARD),
            orEmpty(races),
            rows,
            orEmpty(warnings).stream().map(fact -> new Warning(fact, "")).toList(),
            interrupted),
        requireNonNullElse(title, ""),
        requireNonNullElse(metric, Metric.WALL),
        named,
        baseline);
  }

  static <T> List<T> orEmpty(@Nullable List<T> list) {
    return requireNonNullElse(list, List.of());
  }

  /** An entry, with its times or its failure. */
  record Row(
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
      for (int i = 0; i < runs.size(); i++) {
        // Bounded, so that no ratio or axis made from it overflows.
        boolean possible = runs.get(i) >= 1e-12 && runs.get(i) <= 1e12;
        at.require("times[" + i + "]", possible, "is not a possible time in seconds");
      }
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
     * Early releases saved the name of a set of flags only in the brackets of the entry's name,
     * after the other dimensions.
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

    private Timed timed(boolean rejectedByThisGate) {
      return new Timed(
          entry(),
          requireNonNullElse(digest, ""),
          IntStream.range(0, orEmpty(times).size()).mapToObj(this::run).toList(),
          firstRun,
          orEmpty(profile),
          null,
          requireNonNullElse(race, 1),
          userTimes != null,
          rejectedByThisGate || rejected);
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

    private Failed failed() {
      return new Failed(entry(), requireNonNullElse(status, "failed"), orEmpty(diagnosis));
    }
  }
}
