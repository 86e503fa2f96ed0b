package mandelbrot.internal.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.UsageException;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.compare.report.files.ResultsFile;
import mandelbrot.internal.compare.results.Results;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code report}. */
@Command(
    name = "report",
    description = "Show, judge and export saved results without racing again.",
    footer = {
      "  ${ROOT-COMMAND-NAME} report times.json --export times.svg --export times.md",
      "  ${ROOT-COMMAND-NAME} report new.json --baseline old.json --fail-if-slower 5"
    })
public final class ReportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RESULTS.json", description = "What compare --export saved.")
  String file = "";

  @Mixin ReportOptions records = new ReportOptions();

  private final Terminal terminal;

  public ReportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Path path = Values.path("report", file);
    ResultsFile saved = ReportOptions.read("results", path);
    Results results = saved.results();
    if (results.entries().isEmpty()) {
      throw new UsageException(file + " has no entries");
    }
    boolean acceptable =
        records
            .reporter(results.mode(), results.entries(), new FileRoles(), List.of(saved))
            .report(results, terminal);
    return acceptable && results.failures().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }
}
