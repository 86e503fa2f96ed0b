package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.files.Store;
import mandelbrot.internal.compare.report.TerminalReport;
import mandelbrot.internal.compare.verdicts.Changes;
import mandelbrot.internal.compare.verdicts.Report;

/** A command that ends in a report. */
abstract class ResultsCommand extends Subcommand {

  /** Saves and prints the report, and returns the exit code. */
  int conclude(Report report, Store store) throws IOException {
    // Files first: they must not depend on anyone reading the table.
    List<String> problems =
        new ArrayList<>(report.results().rows().isEmpty() ? List.of() : store.save(report));
    println(TerminalReport.of(report, terminal().screen()));
    Path started = store.baselineToStart().filter(Files::exists).orElse(null);
    if (started != null) {
      println(started + " did not exist, so these results start it.");
    }
    Changes changes = report.changes();
    if (changes != null && !changes.past()) {
      problems.addAll(changes.gateFailures());
    }
    problems.forEach(problem -> terminal().fail(problem, ExitCode.FAILED));
    boolean sound = problems.isEmpty() && report.results().failures().isEmpty();
    return sound ? ExitCode.OK : ExitCode.FAILED;
  }
}
