package mandelbrot.internal.compare.files;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;
import static mandelbrot.internal.compare.files.Json.orEmpty;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.machine.Machine;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a saved report, as far as reading it needs: the figures that can be worked out again
 * are left out. docs/formats.md explains each field. What an earlier release did not write is
 * nullable, and is filled in here; {@link Json#bind} insists on the rest.
 */
record SavedReport(
    Machine machine,
    Mode mode,
    @Nullable Output output,
    @Nullable Metric metric,
    @Nullable String title,
    @Nullable List<SavedRace> races,
    @Nullable List<String> lineup,
    @Nullable List<String> references,
    @Nullable List<String> warnings,
    boolean interrupted,
    List<SavedRow> results,
    List<SavedRow> failures,
    @Nullable SavedChanges baseline)
    implements Json.Checked {

  /** Releases up to 1.3 put one more "in FILE, " before a warning with each merge. */
  private static final Pattern OUTER_FILES = Pattern.compile("^(in \\S+, )+(?=in \\S+, )");

  @Override
  public void check(Json.Position at) {
    at.require("machine.cores", machine.cores() > 0, "is not a positive number");
    Set<String> names = new HashSet<>();
    String repeats = "repeats an earlier name";
    for (int i = 0; i < results.size(); i++) {
      SavedRow row = results.get(i);
      at.require("results[" + i + "].command", names.add(row.command()), repeats);
      at.require(
          "results[" + i + "].times", !orEmpty(row.times()).isEmpty(), "is empty or missing");
    }
    for (int i = 0; i < failures.size(); i++) {
      at.require("failures[" + i + "].command", names.add(failures.get(i).command()), repeats);
    }
  }

  /** The report as it was shown and judged. */
  Report report() {
    NavigableMap<Integer, List<Row>> rows = rowsByRace();
    List<Race> all = new ArrayList<>();
    rows.forEach((number, own) -> all.add(race(number, own, number.equals(rows.firstKey()))));
    Set<String> named = new HashSet<>(orEmpty(references));
    results.forEach(row -> Stream.ofNullable(row.reference()).forEach(named::add));
    Report report =
        new Report(
            new Results(all, List.of()),
            requireNonNullElse(title, ""),
            requireNonNullElse(metric, Metric.WALL),
            named);
    return baseline == null ? report : report.with(baseline.changes(report));
  }

  private NavigableMap<Integer, List<Row>> rowsByRace() {
    Map<String, Integer> places = new HashMap<>();
    orEmpty(lineup).forEach(name -> places.putIfAbsent(name, places.size()));
    List<SavedRow> all = new ArrayList<>(results);
    all.addAll(failures);
    all.sort(Comparator.comparingInt(row -> places.getOrDefault(row.command(), -1)));
    Set<String> failed = failures.stream().map(SavedRow::command).collect(toSet());
    NavigableMap<Integer, List<Row>> rows = new TreeMap<>();
    for (SavedRow row : all) {
      rows.computeIfAbsent(row.numberOfRace(), none -> new ArrayList<>())
          .add(failed.contains(row.command()) ? row.failed() : row.timed());
    }
    return rows.isEmpty() ? new TreeMap<>(Map.of(1, List.of())) : rows;
  }

  private Race race(int number, List<Row> rows, boolean first) {
    SavedRace saved =
        orEmpty(races).stream()
            .filter(one -> one.race() == number)
            .findFirst()
            .orElseGet(() -> SavedRace.unknown(number));
    return new Race(
        saved.conditions(this),
        rows,
        orEmpty(saved.revisions()).stream().map(SavedRace.SavedRevision::revision).toList(),
        orEmpty(saved.controlTimes()),
        saved.warnings() != null ? saved.warnings() : first ? sentences() : List.of(),
        requireNonNullElse(saved.interrupted(), interrupted));
  }

  /** For a race that does not say whether it was gated. */
  boolean showsAGate(int number, String command) {
    return (baseline != null && baseline.failIfSlower() != null)
        || command.contains(" --fail-if-slower")
        || results.stream().anyMatch(row -> row.rejected() && row.numberOfRace() == number);
  }

  /** For races whose warnings are known only by their words. */
  private List<Warning> sentences() {
    boolean merged = results.stream().anyMatch(row -> row.numberOfRace() > 1);
    Warning.Kind kind = merged ? Warning.Kind.SENTENCE_OF_MERGE : Warning.Kind.SENTENCE;
    return orEmpty(warnings).stream()
        .map(words -> kind.of(OUTER_FILES.matcher(words).replaceFirst("")))
        .toList();
  }
}
