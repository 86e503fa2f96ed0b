package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.files.ResultsFile;
import mandelbrot.internal.compare.results.Merge;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.text.UsageException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Show, judge and export saved results without racing again.",
    footer = {
      "  ${ROOT-COMMAND-NAME} report times.json --export times.html --title 'Week 3'",
      "  ${ROOT-COMMAND-NAME} report class.json late.json --metric cpu",
      "  ${ROOT-COMMAND-NAME} report new.json --baseline old.json --fail-if-slower 5"
    })
final class ReportCommand extends Subcommand {
  @Parameters(
      paramLabel = "RESULTS.json",
      arity = "1..*",
      description =
          "What compare --export saved. Several files are merged, and a later one's entry replaces"
              + " an earlier one's.")
  List<String> files = new ArrayList<>();

  @Mixin Reporter.Options records = new Reporter.Options();

  @Override
  public Integer call() throws IOException {
    Map<Path, ResultsFile> read = new LinkedHashMap<>();
    Map<String, Report> byName = new LinkedHashMap<>();
    for (String name : files) {
      ResultsFile file =
          read.computeIfAbsent(
              Values.path("report", name), path -> ResultsFile.read("results", path));
      if (file.latest().results().rows().isEmpty()) {
        throw new UsageException(name + " has no entries");
      }
      byName.put(name, file.latest());
    }
    Report saved = Merge.of(byName);
    Results results = saved.results();
    Reporter reporter =
        new Reporter(records, root, results.mode(), saved.metric(), results.entries(), read);
    reporter.requireRoomFor(0, 0);
    return reporter.report(saved);
  }
}
