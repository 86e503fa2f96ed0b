package mandelbrot.internal.compare.files;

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
    @Nullable Boolean interrupted,
    List<Row> results,
    List<Row> failures,
    @Nullable Changes baseline,
    @Nullable List<SavedRace> earlier)
    implements Json.Checked {

  @Override
  public void check(Json.Position at) {
    at.child("machine.cores").require(machine.cores() > 0, "is not a positive number");
    Set<String> names = new HashSet<>();
    for (int i = 0; i < results.size(); i++) {
      Json.Position row = at.child("results").item(i);
      row.child("command").require(names.add(results.get(i).command), "repeats an earlier name");
      row.child("times").require(!orEmpty(results.get(i).times).isEmpty(), "is empty or missing");
    }
    for (int i = 0; i < failures.size(); i++) {
      at.child("failures")
          .item(i)
          .child("command")
          .require(names.add(failures.get(i).command), "repeats an earlier name");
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
            Boolean.TRUE.equals(interrupted)),
        requireNonNullElse(title, ""),
        requireNonNullElse(metric, Metric.WALL),
        named,
        baseline);
  }

  static <T> List<T> orEmpty(@Nullable List<T> list) {
    return requireNonNullElse(list, List.of());
  }

  /** An entry's {@code parameters}. The counts are strings in the file, as hyperfine's are. */
  record Parameters(
      String program,
      Integer size,
      @Nullable Integer cores,
      @Nullable Integer threads,
      @Nullable String jdk,
      @Nullable String flags)
      implements Json.Checked {
    @Override
    public void check(Json.Position at) {
      at.require(
          Stream.of(size, cores, threads).noneMatch(Integer.valueOf(0)::equals), "holds a 0");
    }

    Map<Dimension, String> values() {
      Map<Dimension, String> values = new EnumMap<>(Dimension.class);
      values.put(Dimension.SIZE, "" + size);
      values.compute(Dimension.CORES, (key, none) -> Objects.toString(cores, null));
      values.compute(Dimension.THREADS, (key, none) -> Objects.toString(threads, null));
      values.compute(Dimension.JDK, (key, none) -> jdk);
      values.compute(Dimension.FLAGS, (key, none) -> flags);
      return values;
    }
  }

  /** An entry, with its times or its failure. */
  record Row(
      String command,
      @SerializedName("class") Category category,
      Parameters parameters,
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
      @Nullable Boolean rejected,
      @Nullable String reference,
      @Nullable List<String> profile,
      @Nullable String status,
      @Nullable List<String> diagnosis)
      implements Json.Checked {

    @Override
    public void check(Json.Position at) {
      List<Double> runs = orEmpty(times);
      for (int i = 0; i < runs.size(); i++) {
        // Bounded, so that no ratio or axis made from it overflows.
        at.child("times")
            .item(i)
            .require(
                runs.get(i) >= 1e-12 && runs.get(i) <= 1e12, "is not a possible time in seconds");
      }
      String uneven = "is not as long as times";
      at.child("user_times").require(userTimes == null || userTimes.size() == runs.size(), uneven);
      at.child("system_times")
          .require(systemTimes == null || systemTimes.size() == runs.size(), uneven);
    }

    Entry entry() {
      Key key =
          new Key(
              parameters.program,
              requireNonNullElse(path, ""),
              parameters.values(),
              requireNonNullElse(jvmFlags, ""));
      boolean lacksFlags = parameters.jdk != null && parameters.flags == null;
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
          rejectedByThisGate || Boolean.TRUE.equals(rejected));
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
