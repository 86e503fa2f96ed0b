package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import mandelbrot.internal.cli.console.ProgressBar;
import mandelbrot.internal.cli.options.EntryOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.RaceOptions;
import mandelbrot.internal.cli.options.ReportOptions;
import mandelbrot.internal.cli.options.StopOptions;
import mandelbrot.internal.compare.files.Store;
import mandelbrot.internal.compare.git.Checkout;
import mandelbrot.internal.compare.git.Git;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.RaceRunner;
import mandelbrot.internal.compare.race.Rules;
import mandelbrot.internal.compare.race.Stop;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description = {
      "Time variants and your own programs side by side, checking every run.",
      "Without an entry or an --exec, it times every variant that can run here."
    },
    footer = {
      "  ${ROOT-COMMAND-NAME} compare",
      "  ${ROOT-COMMAND-NAME} compare Mine.java --against HEAD",
      "  ${ROOT-COMMAND-NAME} compare Mine.java --against origin/main --fail-if-slower 5",
      "  ${ROOT-COMMAND-NAME} compare vector --exec 'mine=./mandelbrot {n}' --size 16000",
      "  ${ROOT-COMMAND-NAME} compare Mine.java vector --jvm g1=-XX:+UseG1GC --jvm default=",
      "  ${ROOT-COMMAND-NAME} compare vector Mine.java bob.jar --cores 1,2 --export scaling.html",
      "  ${ROOT-COMMAND-NAME} compare --baseline old.json --fail-if-slower 5",
      "  ${ROOT-COMMAND-NAME} compare @shootout.args"
    })
final class CompareCommand extends ResultsCommand {
  /** After Ctrl-C the JVM stays this long at most. Saving a long history may take much of it. */
  private static final Duration GRACE = Duration.ofMinutes(2);

  @Option(
      names = "--against",
      paramLabel = "REVISION",
      description =
          "Also race your entries as they were at this git revision, or at each commit of a range"
              + " such as v1..HEAD.")
  @Nullable String against;

  @Mixin RaceOptions raceOptions = new RaceOptions();
  @Mixin StopOptions stopOptions = new StopOptions();
  @Mixin EntryOptions entries = new EntryOptions();

  @Mixin ReportOptions reportOptions = new ReportOptions();
  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws UnavailableException, IOException {
    Settings settings = machine.settings(Log.SILENT);
    List<String> skipped = new ArrayList<>();
    Lineup lineup = raceOptions.lineup(entries, programs(settings, skipped), settings);
    Store store = reportOptions.store(List.of(), root.files);
    Judge judge =
        new Judge(
            reportOptions,
            store,
            raceOptions.mode(),
            Metric.WALL,
            lineup.entries(),
            against != null);

    ProgressBar bar = new ProgressBar(terminal());
    try (ProcessSupervisor supervisor = new ProcessSupervisor(GRACE, bar::warn)) {
      raceOptions.requireMeasurable(judge.metric(), supervisor);
      Rules rules = rules(store, judge, supervisor);
      Verifier verifier = new Verifier(Digests.bundled(), settings.sources());
      Race race;
      try (bar;
          Preparations trees = new Preparations(supervisor);
          RaceRunner runner = new RaceRunner(supervisor, verifier, rules, bar)) {
        List<Checkout> checkouts =
            against == null
                ? List.of()
                : Checkout.of(against, lineup.programs(), Launch.HERE, supervisor, trees);
        int rows = lineup.entries().size() * (1 + checkouts.size());
        store.requireRoomFor(rows, stopOptions.mostRounds(rules.stop(), rows));
        skipped.forEach(terminal().err()::println);
        race = runner.run(lineup, checkouts);
      }
      int exitCode = conclude(judge.judge(race), store);
      return race.interrupted() ? ExitCode.INTERRUPTED : exitCode;
    }
  }

  /** How the race is to be run, and what is saved with it. */
  private Rules rules(Store store, Judge judge, ProcessSupervisor supervisor) {
    OptionalInt usualRuns =
        judge.isWithinRace()
            ? OptionalInt.empty()
            : OptionalInt.of(raceOptions.mode() == Mode.JMH ? 5 : 10);
    Stop stop = stopOptions.stop(usualRuns, judge::judge);
    Conditions conditions =
        raceOptions.conditions(commandLine(), judge.savedBaseline()).withGated(judge.isGate());
    List<Path> exports = reportOptions.exportPaths();
    Commit commit = exports.isEmpty() ? null : Git.current(supervisor, exports).orElse(null);
    return Rules.of(conditions.withCommit(commit), stop)
        .profiledBy(raceOptions.profilers())
        .withControl(store.keepsRaces() || judge.savedBaseline().isPresent())
        .keepingIn(entries.keepDirectory());
  }

  private void checkAgainst(List<Program> programs) {
    if (against != null && reportOptions.baseline != null) {
      throw new UsageException("--against and --baseline each name a baseline; give one of them");
    }
    if (against != null && programs.stream().noneMatch(one -> one.category() == Category.OUTSIDE)) {
      throw new UsageException(
          "--against needs a program of yours, such as Mine.java or an --exec; our variants have no"
              + " revisions");
    }
  }

  private List<Program> programs(Settings settings, List<String> skipped)
      throws UnavailableException, IOException {
    List<Program> named = entries.programs(root.variants, settings, terminal().err(), root.files);
    raceOptions.checkJmhOptions(named);
    checkAgainst(named);
    for (Program program : named) {
      program.requireAvailable(settings);
    }
    return named.isEmpty()
        ? root.variants.available(settings, skipped::add).stream().map(entries::program).toList()
        : named;
  }
}
