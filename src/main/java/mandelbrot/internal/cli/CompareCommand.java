package mandelbrot.internal.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import mandelbrot.internal.cli.options.EntryOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.Profilers;
import mandelbrot.internal.compare.race.Race;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Auto;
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
      "  ${ROOT-COMMAND-NAME} compare vector --exec 'mine=./mandelbrot {n}' --size 16000",
      "  ${ROOT-COMMAND-NAME} compare Mine.java vector --jvm g1=-XX:+UseG1GC --jvm default=",
      "  ${ROOT-COMMAND-NAME} compare vector Mine.java bob.jar --cores 1,2 --export scaling.html",
      "  ${ROOT-COMMAND-NAME} compare --baseline old.json --fail-if-slower 5",
      "  ${ROOT-COMMAND-NAME} compare @shootout.args"
    })
final class CompareCommand extends Subcommand {
  /** After Ctrl-C the JVM stays this long at most, to report what finished. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private static final String NO_AFFINITY =
      "--cores needs 64-bit Linux, and JNA, to confine a program to some CPUs";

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
      names = "--runs",
      paramLabel = "R",
      description = "Timed runs of each entry (default: 10), or JMH forks (default: 5).")
  @Nullable String runs;

  @Option(
      names = "--output",
      paramLabel = "check|discard",
      description =
          "Check the output of every timed run, or discard it as the Benchmarks Game does (default:"
              + " as in the baseline, or else check).")
  Results.@Nullable Output output;

  @Option(
      names = "--jmh",
      description = "Time renders in a warmed-up JVM with JMH, instead of whole processes.")
  boolean jmh;

  @Option(
      names = "--prof",
      paramLabel = "NAME",
      description = "With --jmh, one of JMH's profilers, such as gc, comp or stack. Repeatable.")
  List<String> profilers = new ArrayList<>();

  @Mixin EntryOptions entries = new EntryOptions();
  @Mixin Reporter.Options records = new Reporter.Options();

  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws UnavailableException, IOException {
    Results.Mode mode = jmh ? Results.Mode.JMH : Results.Mode.WHOLE_PROCESS;
    int runCount = runs != null ? Values.integer("--runs", runs, 1, 100_000) : jmh ? 5 : 10;
    Settings settings = machine.settings(Log.SILENT);
    List<String> skipped = new ArrayList<>();
    Lineup lineup =
        entries.lineup(
            programs(settings, skipped),
            sizes.isEmpty()
                ? List.of(4000)
                : Values.sizes("--size", sizes).stream().sorted().toList(),
            cores.isEmpty() ? Lineup.UNCONFINED : cpuSets(),
            Values.items(threads).map(Values::threads).distinct().toList(),
            settings);
    List<Entry> all = lineup.entries();
    Values.refuseRepeats(
        all.stream().map(Entry::name),
        "two entries are called '%s'; put another NAME= in front of one");
    Reporter reporter = new Reporter(records, root, mode, Metric.WALL, all, Map.of());
    reporter.requireRoomFor(all.size(), runCount);
    Race.Rules rules =
        new Race.Rules(
            mode,
            output != null ? output : reporter.baselineOutput().orElse(Results.Output.CHECK),
            runCount,
            Values.sizes("--verify-at", verifyAt),
            profilers,
            /* brief= */ false,
            entries.keepDirectory());
    skipped.forEach(terminal().err()::println);

    Verifier verifier = new Verifier(Digests.bundled(), settings.sources());
    ProgressBar bar = new ProgressBar(terminal());
    try (ProcessSupervisor supervisor = new ProcessSupervisor(GRACE, bar::warn)) {
      if (!supervisor.hasLinuxCalls() && !cores.isEmpty()) {
        throw new UsageException(NO_AFFINITY);
      }
      Metric metric = reporter.metric();
      if (metric != Metric.WALL && (jmh || !supervisor.hasLinuxCalls())) {
        throw new UsageException(
            "--metric: " + metric.noun() + " is measured only on Linux, and without --jmh");
      }
      Results results;
      try (bar;
          Race race = new Race(supervisor, verifier, rules, bar)) {
        results = race.run(lineup, commandLine());
      }
      int exitCode = reporter.report(new Report(results, "", metric, Set.of(), null));
      return results.interrupted() ? ExitCode.INTERRUPTED : exitCode;
    }
  }

  private List<Program> programs(Settings settings, List<String> skipped)
      throws UnavailableException, IOException {
    List<Program> named = entries.programs(root.variants, settings, terminal().err(), root.files);
    checkJmhOptions(named);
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
