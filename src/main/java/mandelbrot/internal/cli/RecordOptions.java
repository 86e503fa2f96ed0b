package mandelbrot.internal.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.image.FileErrors;
import mandelbrot.internal.report.Baseline;
import mandelbrot.internal.report.Export;
import mandelbrot.internal.report.TerminalReport;
import mandelbrot.internal.timing.Results;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code compare} that keep results, and that set them against kept ones. */
final class RecordOptions {
  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Save the results as .json, .csv, .md or .svg. Repeatable.")
  List<String> exports = new ArrayList<>();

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

  /** Checks every file now, so that no timing is wasted. */
  Keeper keeper(Results.Mode mode) {
    if (percent != null && baseline == null) {
      throw new UsageException("--fail-if-slower needs a --baseline");
    }
    try {
      Baseline old = baseline == null ? null : Baseline.read(Values.path("--baseline", baseline));
      if (old != null && old.mode() != mode) {
        String how = old.mode() == Results.Mode.JMH ? "with" : "without";
        throw new UsageException(
            baseline + " was measured " + how + " --jmh; measure the same way");
      }
      return new Keeper(
          exports.stream().map(file -> Export.to(Values.writablePath("--export", file))).toList(),
          old,
          percent == null ? null : Values.decimal("--fail-if-slower", percent.replace("%", "")));
    } catch (IOException | IllegalArgumentException e) {
      throw new UsageException(e.getMessage());
    }
  }

  /** What to do with the results. */
  record Keeper(List<Export> exports, @Nullable Baseline baseline, @Nullable Double percent) {
    /** Saves and prints them. False if a file could not be written or an entry has regressed. */
    boolean report(Results results, Terminal terminal) throws IOException {
      List<String> problems = new ArrayList<>();
      // Files first: they must not depend on anyone reading the table.
      boolean nothingFinished = results.timed().isEmpty() && results.failures().isEmpty();
      for (Export export : nothingFinished ? List.<Export>of() : exports) {
        try {
          export.write(results);
        } catch (IOException e) {
          problems.add(FileErrors.cause(e));
        }
      }
      terminal.println(
          TerminalReport.of(results, baseline, terminal.wantsColour()).stripTrailing());
      if (baseline != null && percent != null) {
        if (!baseline.covers(results)) {
          problems.add("no entry is in the baseline, so --fail-if-slower had nothing to check");
        }
        if (!baseline.canJudge(results)) {
          problems.add(
              "--fail-if-slower needs 2 runs or more on each side, to tell a change from noise");
        }
        for (String name : baseline.regressions(results, percent)) {
          problems.add(name + " is more than " + percent + "% slower than its baseline");
        }
      }
      problems.forEach(problem -> terminal.fail(problem, ExitCode.FAILED));
      return problems.isEmpty();
    }
  }
}
