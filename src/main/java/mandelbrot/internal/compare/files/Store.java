package mandelbrot.internal.compare.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import mandelbrot.internal.compare.report.HtmlReport;
import mandelbrot.internal.compare.report.MarkdownReport;
import mandelbrot.internal.compare.report.SvgReport;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.verdicts.Changes;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.text.UsageException;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files of results that one command reads and writes. Each is read once, and making a store
 * checks them all, so that no timing is wasted.
 */
public final class Store {
  private static final Map<String, Function<Report, String>> PAGES =
      Map.of(
          "csv", CsvReport::of,
          "md", MarkdownReport::of,
          "html", HtmlReport::of,
          "svg", SvgReport::of);

  private final Map<Path, HistoryFile> histories = new LinkedHashMap<>();
  private final Map<Path, Function<Report, String>> pages = new LinkedHashMap<>();
  private final Map<Path, ResultsFile> read = new HashMap<>();
  private final List<Path> shown;
  private final @Nullable Path baseline;

  /**
   * Leaves all files as they are.
   *
   * @param shown those that the results come from; none for a new race
   * @param exports each in the format that its extension names
   */
  public Store(List<Path> shown, @Nullable Path baseline, List<Path> exports, boolean isGate) {
    this.shown = shown;
    this.baseline = baseline;
    exports.forEach(path -> addExport(path, isGate));
  }

  private void addExport(Path path, boolean isGate) {
    boolean isRead = isBaseline(path) || shown.stream().anyMatch(one -> areOne(one, path));
    String extension =
        StringUtils.substringAfterLast(path.toString(), ".").toLowerCase(Locale.ROOT);
    Function<Report, String> page = PAGES.get(extension);
    if (extension.equals("json")) {
      histories.put(path, new HistoryFile(path, isRead, isGate));
    } else if (page == null) {
      throw new UsageException(
          "cannot export to " + path + ": the name must end in .json, .csv, .md, .html or .svg");
    } else if (isRead) {
      throw new UsageException(
          "--export " + path + " would replace results that this command reads; name another file");
    } else {
      pages.put(path, page);
    }
  }

  private boolean isBaseline(Path path) {
    return baseline != null && areOne(baseline, path);
  }

  /** Also by their names, since the file may not exist yet. */
  private static boolean areOne(Path one, Path other) {
    return Descriptors.isSameFile(one, other)
        || (Files.notExists(one)
            && one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize()));
  }

  /** The files that the results come from. */
  public List<ResultsFile> shown() {
    return shown.stream().map(path -> read("results", path)).toList();
  }

  /** None if none is named. */
  public Optional<ResultsFile> baseline() {
    return Optional.ofNullable(baseline).map(path -> read("baseline", path));
  }

  /** The baseline, if it did not exist and an export is to make it. */
  public Optional<Path> baselineToStart() {
    return histories.entrySet().stream()
        .filter(file -> isBaseline(file.getKey()) && file.getValue().kept().isEmpty())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private ResultsFile read(String role, Path path) {
    return read.computeIfAbsent(
        path,
        none ->
            histories.entrySet().stream()
                .filter(file -> areOne(file.getKey(), path))
                .flatMap(file -> file.getValue().kept().stream())
                .findFirst()
                .orElseGet(() -> ResultsFile.read(role, path)));
  }

  /** Whether a race will be kept, and so may one day be set against another. */
  public boolean keepsRaces() {
    return !histories.isEmpty();
  }

  /** That of a file which is added to; else empty. */
  public String title() {
    return histories.values().stream()
        .flatMap(file -> file.kept().stream())
        .map(file -> file.latest().title())
        .findFirst()
        .orElse("");
  }

  /** Refuses a race that a file could not take. */
  public void requireRoomFor(int entries, int runsOfEach) {
    histories.values().forEach(file -> file.requireRoomFor(entries, runsOfEach));
  }

  /** Writes every export that can be written, and returns what went wrong with the others. */
  public List<String> save(Report report) {
    List<IORunnable> writes = new ArrayList<>();
    histories.forEach((path, file) -> writes.add(() -> save(report, path, file)));
    pages.forEach(
        (path, page) ->
            writes.add(() -> OutputFile.write(path, page.apply(report).getBytes(UTF_8))));
    List<String> problems = new ArrayList<>();
    for (IORunnable write : writes) {
      try {
        write.run();
      } catch (IOException e) {
        problems.add(FileErrors.cause(e));
      }
    }
    return problems;
  }

  private void save(Report report, Path path, HistoryFile file) throws IOException {
    Changes changes = report.changes();
    if (isBaseline(path) && changes != null && !changes.past() && changes.gate() != null) {
      file.save(report.with(throughGate(report.results(), baseline().orElseThrow())), List.of());
    } else {
      file.save(report, shown().stream().flatMap(one -> one.snapshots.stream()).toList());
    }
  }

  /**
   * A race that joins the baseline under a gate is a gated race there, even if {@code report}
   * brings it. Otherwise a second race as slow as the first would pass.
   */
  private static Results throughGate(Results results, ResultsFile baseline) {
    History history = baseline.history();
    List<Race> races = new ArrayList<>();
    for (Race race : results.races()) {
      OptionalInt place = history.placeOf(race);
      races.add(
          race.withGated(
              place.isEmpty() || history.races().get(place.getAsInt()).conditions().gated()));
    }
    return new Results(races, results.replaced());
  }
}
