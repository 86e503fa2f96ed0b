package mandelbrot.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.files.Export;
import mandelbrot.internal.compare.files.ResultsFile;
import mandelbrot.internal.compare.report.TerminalReport;
import mandelbrot.internal.compare.results.Baseline;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Results.Mode;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Judges, saves and prints results as the {@link Options} ask. Making one checks every file and
 * name, so that no timing is wasted.
 */
final class Reporter {
  private final Options options;
  private final Terminal terminal;
  private final Metric metric;
  private final Set<String> references;
  private final @Nullable Baseline baseline;
  private final List<Export> exports = new ArrayList<>();

  /** The files of results that this command reads. */
  private final Map<Path, ResultsFile> read;

  /** That of a file which is updated in place; else empty. */
  private String keptTitle = "";

  /**
   * For results with these entries.
   *
   * @param usual the metric, unless the options name another
   * @param shown the files that the results come from; none for a new race
   */
  Reporter(
      Options options,
      RenderCommand root,
      Mode mode,
      Metric usual,
      List<Entry> entries,
      Map<Path, ResultsFile> shown) {
    this.options = options;
    terminal = root.terminal;
    metric = requireNonNullElse(options.metric, usual);
    read = new LinkedHashMap<>(shown);
    baseline = readBaseline(mode);
    read.forEach(this::requireMetric);
    references =
        options.reference == null ? Set.of() : Report.references(options.reference, entries);
    if (baseline != null) {
      baseline.requireTimesFor(references, entries, metric);
    }
    options.exports.stream().distinct().forEach(name -> addExport(name, root.files));
  }

  private @Nullable Baseline readBaseline(Mode mode) {
    String name = options.baseline;
    if (name == null) {
      if (options.percent != null) {
        throw new UsageException("--fail-if-slower needs a --baseline");
      }
      return null;
    }
    Path path = Values.path("--baseline", name);
    if (options.percent == null
        && Files.notExists(path)
        && options.exports.stream().anyMatch(this::isBaseline)) {
      return null;
    }
    ResultsFile file = ResultsFile.read("baseline", path);
    read.put(path, file);
    if (file.latest().results().mode() != mode) {
      String how = mode == Mode.JMH ? "without" : "with";
      throw new UsageException(name + " was measured " + how + " --jmh; measure the same way");
    }
    String percent = options.percent == null ? null : options.percent.replaceFirst("%$", "");
    Double limit = percent == null ? null : Values.decimal("--fail-if-slower", percent);
    return new Baseline(name, file.races(), limit);
  }

  /** By its name alone, since the baseline may not exist yet. */
  private boolean isBaseline(String export) {
    Path path = Values.path("--export", export).toAbsolutePath().normalize();
    return options.baseline != null
        && Path.of(options.baseline).toAbsolutePath().normalize().equals(path);
  }

  private void requireMetric(Path path, ResultsFile file) {
    if (!file.latest().results().timed().stream().allMatch(metric::isKnownFor)) {
      throw new UsageException(
          "%s does not hold the %s of each run. Race again with this release, on Linux and without --jmh"
              .formatted(path, metric.noun()));
    }
  }

  private void addExport(String name, FileRoles files) {
    Path path = files.writes("--export", Values.writablePath("--export", name));
    Optional<Report> old =
        read.entrySet().stream()
            .filter(file -> Descriptors.isSameFile(file.getKey(), path))
            .map(file -> file.getValue().latest())
            .findFirst();
    old.ifPresent(report -> keptTitle = report.title());
    exports.add(new Export(path, old.isPresent() || isBaseline(name)));
  }

  Metric metric() {
    return metric;
  }

  /** Where the baseline's timed runs wrote, which new ones must do too if they are to compare. */
  Optional<Results.Output> baselineOutput() {
    return Optional.ofNullable(baseline).map(some -> some.latest().output());
  }

  void requireRoomFor(int entries, int runsOfEach) {
    exports.forEach(export -> export.requireRoomFor(entries, runsOfEach));
  }

  /** Saves and prints the results, and returns the exit code. */
  int report(Report saved) throws IOException {
    Report report = judge(saved);
    List<String> problems = new ArrayList<>();
    // Files first: they must not depend on anyone reading the table.
    for (Export export : report.results().rows().isEmpty() ? List.<Export>of() : exports) {
      try {
        export.write(report);
      } catch (IOException e) {
        problems.add(FileErrors.cause(e));
      } catch (UsageException tooLarge) {
        problems.add(tooLarge.getMessage());
      }
    }
    terminal.println(TerminalReport.of(report, terminal.screen()));
    if (baseline != null) {
      problems.addAll(requireNonNull(report.changes()).gateFailures());
    } else if (options.baseline != null && Files.exists(Path.of(options.baseline))) {
      terminal.println(options.baseline + " did not exist, so these results start it.");
    }
    problems.forEach(problem -> terminal.fail(problem, ExitCode.FAILED));
    boolean sound = problems.isEmpty() && report.results().failures().isEmpty();
    return sound ? ExitCode.OK : ExitCode.FAILED;
  }

  /** Saved results keep their reference and their verdicts, as far as nothing new is asked. */
  private Report judge(Report saved) {
    Set<String> against =
        options.reference == null && baseline == null ? saved.references() : references;
    boolean sameQuestion = metric == saved.metric() && against.equals(saved.references());
    String title =
        requireNonNullElse(options.title, keptTitle.isEmpty() ? saved.title() : keptTitle);
    Report report =
        new Report(saved.results(), title, metric, against, sameQuestion ? saved.changes() : null);
    return baseline == null ? report : report.against(baseline);
  }

  /** The options that keep results, and that set them against kept ones. */
  static final class Options {
    @Option(
        names = "--export",
        paramLabel = "FILE",
        description = "Save the results as .json, .csv, .md, .html or .svg. Repeatable.")
    List<String> exports = new ArrayList<>();

    @Option(
        names = "--title",
        paramLabel = "TEXT",
        description = "What the report calls the comparison.")
    @Nullable String title;

    @Option(
        names = "--metric",
        paramLabel = "wall|cpu|memory",
        description = "What is ranked, charted and gated (default: wall time).")
    @Nullable Metric metric;

    @Option(
        names = "--baseline",
        paramLabel = "FILE.json",
        description =
            "Show each entry's change since these results. To keep them up to date, --export to the"
                + " same file.")
    @Nullable String baseline;

    @Option(
        names = "--fail-if-slower",
        paramLabel = "PERCENT",
        description =
            "Exit with 1 if an entry is clearly slower than its baseline, by more than this.")
    @Nullable String percent;

    @Option(
        names = "--reference",
        paramLabel = "NAME",
        description =
            "Give ratios against this entry instead of the best. With a baseline, compare those"
                + " ratios, so that a slower machine cancels out.")
    @Nullable String reference;
  }
}
