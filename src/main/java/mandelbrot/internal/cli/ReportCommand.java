package mandelbrot.internal.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.cli.options.ReportOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.files.ResultsFile;
import mandelbrot.internal.compare.files.Store;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.UsageException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description =
        "Show saved results and their progress, and judge or export them without racing again.",
    footer = {
      "  ${ROOT-COMMAND-NAME} report times.json --export times.html --title 'Week 3'",
      "  ${ROOT-COMMAND-NAME} report class.json late.json --metric cpu",
      "  ${ROOT-COMMAND-NAME} report new.json --baseline old.json --fail-if-slower 5"
    })
final class ReportCommand extends ResultsCommand {
  @Parameters(
      paramLabel = "RESULTS.json",
      arity = "1..*",
      description =
          "What compare --export saved. Several files are merged, and a later one's entry replaces"
              + " an earlier one's.")
  List<String> files = new ArrayList<>();

  @Mixin ReportOptions options = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    List<String> names = files.stream().distinct().toList();
    Store store =
        options.store(names.stream().map(one -> Values.path("report", one)).toList(), root.files);
    List<ResultsFile> read = store.shown();
    requireMergeable(names, read);
    Report saved =
        read.size() == 1
            ? read.get(0).latest().over(read.get(0).history())
            : Report.merged(read.stream().map(ResultsFile::latest).toList());
    Mode mode = saved.results().conditions().mode();
    Results results = saved.results();
    boolean hasRevision = !results.isMerged() && !results.races().get(0).revisions().isEmpty();
    Judge judge = new Judge(options, store, mode, saved.metric(), results.entries(), hasRevision);
    for (int i = 0; i < names.size(); i++) {
      judge.requireMetric(names.get(i), read.get(i).latest().results().timed());
    }
    return conclude(judge.judge(saved).madeBy(commandLine()), store);
  }

  private static void requireMergeable(List<String> names, List<ResultsFile> files) {
    Mode first = files.get(0).latest().results().conditions().mode();
    for (int i = 0; i < names.size(); i++) {
      Results results = files.get(i).latest().results();
      if (results.rows().isEmpty()) {
        throw new UsageException(names.get(i) + " has no entries");
      }
      if (results.conditions().mode() != first) {
        throw new UsageException(
            "only one of %s and %s was measured with --jmh, so their times do not compare"
                .formatted(names.get(0), names.get(i)));
      }
    }
  }
}
