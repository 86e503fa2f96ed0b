package mandelbrot.internal.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.UsageException;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.compare.judge.Criteria;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.files.Export;
import mandelbrot.internal.compare.report.files.ResultsFile;
import mandelbrot.internal.compare.report.terminal.Screen;
import mandelbrot.internal.compare.report.terminal.TerminalReport;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.output.FileErrors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that keep results, and that set them against kept ones. */
final class ReportOptions {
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
  @Nullable String metricName;

  @Option(
      names = "--baseline",
      paramLabel = "FILE.json",
      description = "Show each entry's change since these results.")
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

  /**
   * Checks every file and name now, so that no timing is wasted.
   *
   * @param shown the saved results that are to be shown; none for a new race
   */
  Reporter reporter(
      Results.Mode mode, List<Entry> entries, FileRoles files, List<ResultsFile> shown) {
    if (percent != null && baseline == null) {
      throw new UsageException("--fail-if-slower needs a --baseline");
    }
    List<ResultsFile> read = new ArrayList<>(shown);
    Results old = null;
    if (baseline != null) {
      ResultsFile file = read("baseline", Values.path("--baseline", baseline));
      read.add(file);
      old = file.results();
    }
    if (old != null && old.mode() != mode) {
      String how = old.mode() == Results.Mode.JMH ? "with" : "without";
      throw new UsageException(baseline + " was measured " + how + " --jmh; measure the same way");
    }
    Double limit =
        percent == null ? null : Values.decimal("--fail-if-slower", percent.replace("%", ""));
    Criteria saved = shown.size() == 1 ? shown.get(0).criteria() : shared(shown);
    Metric metric = metricName == null ? saved.metric() : metric(metricName);
    for (ResultsFile file : read) {
      if (!file.results().timed().stream().allMatch(metric::isKnownFor)) {
        throw new UsageException(
            file.path()
                + " does not hold the "
                + metric.noun()
                + " of each run. Race again with this release, on Linux and without --jmh");
      }
    }
    // Results that are shown with nothing new to set them against keep the verdicts saved with
    // them.
    Criteria criteria =
        old == null
                && (reference == null || reference.equals(saved.reference()))
                && metric == saved.metric()
            ? saved
            : new Criteria(reference, old, limit, metric, null);
    try {
      criteria.check(entries);
      return new Reporter(
          exports.stream().distinct().map(file -> export(file, files, read)).toList(),
          criteria,
          title);
    } catch (IllegalArgumentException e) {
      throw new UsageException(e.getMessage());
    }
  }

  /** Merged results keep the metric that their files agree on. */
  private static Criteria shared(List<ResultsFile> files) {
    List<Metric> metrics = files.stream().map(file -> file.criteria().metric()).distinct().toList();
    return new Criteria(null, null, null, metrics.size() == 1 ? metrics.get(0) : Metric.WALL, null);
  }

  private static Metric metric(String name) {
    return Stream.of(Metric.values())
        .filter(metric -> metric.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> new UsageException("--metric must be wall, cpu or memory, not '" + name + "'"));
  }

  /** Of the files that a command reads, only results may be written again, and only as JSON. */
  private static Export export(String name, FileRoles files, List<ResultsFile> read) {
    Export export = Export.to(files.writes("--export", Values.writablePath("--export", name)));
    for (ResultsFile file : read) {
      if (Descriptors.isSameFile(file.path(), Path.of(name))) {
        return export.updating(file);
      }
    }
    return export;
  }

  /** Saved results. A file that cannot serve is bad usage. */
  static ResultsFile read(String role, Path file) {
    try {
      return ResultsFile.read(role, file);
    } catch (IOException e) {
      throw new UsageException(e.getMessage());
    }
  }

  /** What to do with the results. */
  record Reporter(List<Export> exports, Criteria criteria, @Nullable String title) {
    /** Where the baseline's timed runs wrote, which new ones must do too if they are to compare. */
    Optional<Results.Output> baselineOutput() {
      return Optional.ofNullable(criteria.baseline()).map(Results::output);
    }

    /** Saves and prints them. False if a file could not be written or the gate fails. */
    boolean report(Results results, Terminal terminal) throws IOException {
      Results.Details details = results.details();
      Report report =
          criteria.apply(
              title == null
                  ? results
                  : results.with(new Results.Details(title, details.lineup(), details.warnings())));
      List<String> problems = new ArrayList<>();
      // Files first: they must not depend on anyone reading the table.
      for (Export export : results.entries().isEmpty() ? List.<Export>of() : exports) {
        try {
          export.write(report);
        } catch (IOException e) {
          problems.add(FileErrors.cause(e));
        }
      }
      terminal.println(
          TerminalReport.of(
                  report, Screen.standardOutput(terminal.outIsTty(), terminal.wantsColour()))
              .stripTrailing());
      if (criteria.baseline() != null) {
        problems.addAll(report.gateFailures());
      }
      problems.forEach(problem -> terminal.fail(problem, ExitCode.FAILED));
      return problems.isEmpty();
    }
  }
}
