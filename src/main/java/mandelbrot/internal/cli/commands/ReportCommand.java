package mandelbrot.internal.cli.commands;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.UsageException;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.compare.report.files.ResultsFile;
import mandelbrot.internal.compare.results.Merge;
import mandelbrot.internal.compare.results.Results;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code report}. */
@Command(
    name = "report",
    description = "Show, judge and export saved results without racing again.",
    footer = {
      "  ${ROOT-COMMAND-NAME} report times.json --export times.html --title 'Week 3'",
      "  ${ROOT-COMMAND-NAME} report class.json late.json --metric cpu",
      "  ${ROOT-COMMAND-NAME} report new.json --baseline old.json --fail-if-slower 5"
    })
public final class ReportCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "RESULTS.json",
      arity = "1..*",
      description =
          "What compare --export saved. Several files are merged, and a later one's entry replaces"
              + " an earlier one's.")
  List<String> files = new ArrayList<>();

  @Mixin ReportOptions records = new ReportOptions();

  private final Terminal terminal;

  public ReportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<ResultsFile> saved =
        files.stream()
            .distinct()
            .map(file -> ReportOptions.read("results", Values.path("report", file)))
            .toList();
    Map<String, Results> byName = new LinkedHashMap<>();
    for (ResultsFile file : saved) {
      if (file.results().entries().isEmpty()) {
        throw new UsageException(file.path() + " has no entries");
      }
      byName.put(file.path().toString(), file.results());
    }
    Results results;
    try {
      results = Merge.of(byName);
    } catch (IllegalArgumentException e) {
      throw new UsageException(e.getMessage());
    }
    boolean acceptable =
        records
            .reporter(results.mode(), results.entries(), new FileRoles(), saved)
            .report(results, terminal);
    return acceptable && results.failures().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }
}
