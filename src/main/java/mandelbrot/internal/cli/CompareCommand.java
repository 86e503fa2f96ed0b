package mandelbrot.internal.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import mandelbrot.internal.cli.options.EntryOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.ReportOptions;
import mandelbrot.internal.cli.options.RunsOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.files.Store;
import mandelbrot.internal.compare.git.Checkout;
import mandelbrot.internal.compare.git.Git;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.Profilers;
import mandelbrot.internal.compare.race.RaceRunner;
import mandelbrot.internal.compare.race.Rules;
import mandelbrot.internal.compare.race.Stop;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.verdicts.SavedBaseline;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Auto;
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

  private static final String NO_AFFINITY =
      "--cores needs 64-bit Linux, and JNA, to confine a program to some CPUs";

  @Option(
      names = "--against",
      paramLabel = "REVISION",
      description =
          "Also race your entries as they were at this git revision, or at each commit of a range"
              + " such as v1..HEAD.")
  @Nullable String against;

  @Option(names = "--size", paramLabel = "N,N...", description = "The sizes (default: 4000).")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = "--verify-at",
      paramLabel = "N,N...",
      description = "Also check each entry at these sizes, untimed. A wrong one gets no time.")
  List<String> verifyAt = new ArrayList<>();

  @Option(
      names = "--cores",
      paramLabel = "C,C...",
      description = "Confine every entry to so many CPUs, in turn (Linux only).")
  List<String> cores = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "T,T...",
      description = "The thread counts for variants and {threads} (default: one for each core).")
  List<String> threads = new ArrayList<>();

  @Option(
      names = "--output",
      paramLabel = "check|discard",
      description =
          "Check the output of every timed run, or discard it as the Benchmarks Game does (default:"
              + " as in the baseline, or else check).")
  Conditions.@Nullable Output output;

  @Option(
      names = "--jmh",
      description = "Time renders in a warmed-up JVM with JMH, instead of whole processes.")
  boolean jmh;

  @Option(
      names = "--prof",
      paramLabel = "NAME",
      description = "With --jmh, one of JMH's profilers, such as gc, comp or stack. Repeatable.")
  List<String> profilers = new ArrayList<>();

  @Mixin RunsOptions runs = new RunsOptions();
  @Mixin EntryOptions entries = new EntryOptions();

  @Mixin ReportOptions records = new ReportOptions();
  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws UnavailableException, IOException {
    Mode mode = jmh ? Mode.JMH : Mode.WHOLE_PROCESS;
    List<String> skipped = new ArrayList<>();
    Lineup lineup = lineup(skipped);
    List<Entry> all = lineup.entries();
    Store store = records.store(List.of(), root.files);
    Judge judge = new Judge(records, store, mode, Metric.WALL, all, against != null);
    OptionalInt usualRuns =
        judge.isWithinRace() ? OptionalInt.empty() : OptionalInt.of(jmh ? 5 : 10);
    Stop stop = runs.stop(usualRuns, judge::judge);
    Conditions conditions = conditions(mode, judge);
    Path keep = entries.keepDirectory();

    ProgressBar bar = new ProgressBar(terminal());
    try (ProcessSupervisor supervisor = new ProcessSupervisor(GRACE, bar::warn)) {
      requireMeasurable(judge.metric(), supervisor);
      List<Path> exports = records.exportPaths();
      Commit commit = exports.isEmpty() ? null : Git.current(supervisor, exports).orElse(null);
      Rules rules =
          Rules.of(conditions.at(commit), stop)
              .profiledBy(profilers)
              .withControl(store.keepsRaces() || judge.savedBaseline().isPresent())
              .keepingIn(keep);
      Verifier verifier = new Verifier(Digests.bundled(), lineup.settings().sources());
      Race race;
      try (bar;
          Preparations trees = new Preparations(supervisor);
          RaceRunner runner = new RaceRunner(supervisor, verifier, rules, bar)) {
        List<Checkout> checkouts =
            against == null
                ? List.of()
                : Checkout.of(against, lineup.programs(), Launch.HERE, supervisor, trees);
        int rows = all.size() * (1 + checkouts.size());
        store.requireRoomFor(rows, runs.mostRounds(stop, rows));
        skipped.forEach(terminal().err()::println);
        race = runner.run(lineup, checkouts);
      }
      int exitCode = conclude(judge.judge(race), store);
      return race.interrupted() ? ExitCode.INTERRUPTED : exitCode;
    }
  }

  private Lineup lineup(List<String> skipped) throws UnavailableException, IOException {
    Settings settings = machine.settings(Log.SILENT);
    Lineup lineup =
        entries.lineup(
            programs(settings, skipped),
            sizes.isEmpty()
                ? List.of(4000)
                : Values.sizes("--size", sizes).stream().sorted().toList(),
            cores.isEmpty() ? Lineup.UNCONFINED : cpuSets(),
            Values.items(threads).map(Values::threads).distinct().toList(),
            settings);
    Values.refuseRepeats(
        lineup.entries().stream().map(Entry::name),
        "two entries are called '%s'; put another NAME= in front of one");
    return lineup;
  }

  private void requireMeasurable(Metric metric, ProcessSupervisor supervisor) {
    if (!supervisor.hasLinuxCalls() && !cores.isEmpty()) {
      throw new UsageException(NO_AFFINITY);
    }
    if (metric != Metric.WALL && (jmh || !supervisor.hasLinuxCalls())) {
      throw new UsageException(
          "--metric: " + metric.noun() + " is measured only on Linux, and without --jmh");
    }
  }

  private void checkAgainst(List<Program> programs) {
    if (against != null && records.baseline != null) {
      throw new UsageException("--against and --baseline each name a baseline; give one of them");
    }
    if (against != null && programs.stream().noneMatch(one -> one.category() == Category.OUTSIDE)) {
      throw new UsageException(
          "--against needs a program of yours, such as Mine.java or an --exec; our variants have no"
              + " revisions");
    }
  }

  /** A race is run and checked as its baseline was, or the two would not compare. */
  private Conditions conditions(Mode mode, Judge judge) {
    Optional<SavedBaseline> baseline = judge.savedBaseline();
    Output usual = baseline.map(one -> one.latest().conditions().output()).orElse(Output.CHECK);
    Set<Integer> checks = new LinkedHashSet<>(Values.sizes("--verify-at", verifyAt));
    baseline.ifPresent(one -> checks.addAll(one.verifiedAt()));
    return Conditions.now(
            commandLine(), mode, requireNonNullElse(output, usual), List.copyOf(checks))
        .gated(judge.isGate());
  }

  private List<Program> programs(Settings settings, List<String> skipped)
      throws UnavailableException, IOException {
    List<Program> named = entries.programs(root.variants, settings, terminal().err(), root.files);
    checkJmhOptions(named);
    checkAgainst(named);
    for (Program program : named) {
      program.requireAvailable(settings);
    }
    return named.isEmpty()
        ? root.variants.available(settings, skipped::add).stream().map(entries::program).toList()
        : named;
  }

  private void checkJmhOptions(List<Program> programs) {
    if (jmh
        && programs.stream().anyMatch(one -> !one.takesJvm() || one.name().equals(Auto.LABEL))) {
      throw new UsageException(
          "--jmh times named variants and Java programs; it cannot time auto or an --exec");
    }
    if (jmh && output != null) {
      throw new UsageException("--output is for whole processes; a JMH fork checks its own");
    }
    for (String profiler : profilers) {
      Optional<String> obstacle = jmh ? Profilers.obstacle(profiler) : Optional.of("add --jmh");
      if (obstacle.isPresent()) {
        throw new UsageException("--prof " + profiler + " cannot run: " + obstacle.get());
      }
    }
  }

  private List<List<Integer>> cpuSets() {
    List<Integer> cpus = Cpus.HERE.physicalCoresFirst();
    if (cpus.isEmpty()) {
      throw new UsageException(NO_AFFINITY);
    }
    // A container's quota can allow fewer cores than it shows.
    int usable = Math.min(cpus.size(), Runtime.getRuntime().availableProcessors());
    return Values.items(cores)
        .map(text -> Values.integer("--cores, on this machine,", text, 1, usable))
        .distinct()
        .map(count -> cpus.subList(0, count))
        .toList();
  }
}
