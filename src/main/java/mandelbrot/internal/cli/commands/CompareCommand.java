package mandelbrot.internal.cli.commands;

import mandelbrot.internal.compare.results.Results.Output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.JvmOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.NamedPrograms;
import mandelbrot.internal.cli.options.PlanOption;
import mandelbrot.internal.cli.options.ProgramOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.cli.options.VariantNames;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.ProgressBar;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.PlannedEntry;
import mandelbrot.internal.compare.race.Race;
import mandelbrot.internal.compare.race.Rules;
import mandelbrot.internal.compare.race.jmh.Profilers;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.auto.Auto;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code compare}. */
@Command(
    name = "compare",
    description = "Time variants and your own programs side by side, checking every run.",
    footer = {
      "  ${ROOT-COMMAND-NAME} compare",
      "  ${ROOT-COMMAND-NAME} compare vector --exec 'mine=./mandelbrot {n}' --size 16000",
      "  ${ROOT-COMMAND-NAME} compare Mine.java vector --jvm g1=-XX:+UseG1GC --jvm default=",
      "  ${ROOT-COMMAND-NAME} compare vector Mine.java bob.jar --cores 1,2 --export scaling.html",
      "  ${ROOT-COMMAND-NAME} compare --baseline old.json --fail-if-slower 5",
      "  ${ROOT-COMMAND-NAME} compare @shootout.args"
    })
public final class CompareCommand implements Callable<Integer> {
  /** After Ctrl-C the JVM stays this long at most, to report what finished. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private static final String NO_AFFINITY =
      "--cores needs 64-bit Linux, and JNA, to confine a program to some CPUs";

  @Parameters(
      paramLabel = "ENTRY",
      completionCandidates = VariantNames.class,
      description =
          "A variant; a FILE.java, FILE.jar or directory of sources, with NAME= in front if you"
              + " like; or an @FILE of more arguments (default: all variants that can run here,"
              + " unless there is an --exec).")
  List<String> names = new ArrayList<>();

  @Option(names = "--size", paramLabel = "N,N...", description = "The sizes (default: 4000).")
  List<String> sizes = new ArrayList<>();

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

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description =
          "Save each entry's standard error, JVM output and profiles in a folder under DIR.")
  @Nullable String keep;

  @Mixin JvmOptions jvms = new JvmOptions();
  @Mixin ProgramOptions outside = new ProgramOptions();
  @Mixin ReportOptions records = new ReportOptions();
  @Mixin PlanOption plan = new PlanOption();
  @Mixin MachineOptions machine = new MachineOptions();

  @Spec @Nullable CommandSpec spec;

  private final Terminal terminal;
  private final Variants variants;
  private final FileRoles files;

  public CompareCommand(Terminal terminal, Variants variants, FileRoles files) {
    this.files = files;
    this.terminal = terminal;
    this.variants = variants;
  }

  @Override
  public Integer call() throws UnavailableException, IOException {
    Results.Mode mode = jmh ? Results.Mode.JMH : Results.Mode.WHOLE_PROCESS;
    int runCount = runs != null ? Values.integer("--runs", runs, 1, 100_000) : jmh ? 5 : 10;
    checkJmhOptions();
    List<String> skipped = new ArrayList<>();
    Lineup lineup = lineup(skipped);
    List<Entry> entries = lineup.entries().stream().map(PlannedEntry::entry).toList();
    Values.refuseRepeats(
        entries.stream().map(Entry::name),
        "two entries are called '%s'; put another NAME= in front of one");
    files.reads(outside.words()).reads(List.of(plan.location().getPath()));
    Reporter reporter =
        new Reporter(records, terminal, mode, Metric.WALL, entries, Map.of(), files);
    reporter.requireRoomFor(entries.size(), runCount);
    Results.Output way =
        output != null ? output : reporter.baselineOutput().orElse(Results.Output.CHECK);
    Rules rules = new Rules(mode, way, runCount, profilers, keepDirectory(), commandLine());
    skipped.forEach(terminal.err()::println);

    Verifier verifier = new Verifier(Digests.bundled(), lineup.settings().sources());
    ProgressBar bar = new ProgressBar(terminal);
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
      try (bar) {
        results = new Race(supervisor, verifier, Host.describe(), bar).run(lineup, rules);
      }
      int exitCode = reporter.report(new Report(results, "", metric, Set.of(), null));
      return results.interrupted() ? ExitCode.INTERRUPTED : exitCode;
    }
  }

  /** With the words of any argument file in its place, so that it stands by itself. */
  private String commandLine() {
    List<String> words = requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    return ShellWords.join(List.of(Build.commandName())) + " " + ShellWords.join(words);
  }

  private void checkJmhOptions() {
    if (jmh && (!outside.specs.isEmpty() || names.contains(Auto.LABEL))) {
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

  private List<Program> programs(Settings settings, List<String> skipped)
      throws UnavailableException, IOException {
    NamedPrograms named =
        NamedPrograms.named(names, outside, variants, plan.auto(settings.sources(), terminal));
    files.reads(named.files());
    if (named.isEmpty()) {
      return new NamedPrograms(variants.available(settings, skipped::add), List.of()).all(plan);
    }
    for (Variant variant : named.variants()) {
      variant.requireSources(settings);
      variant.open(1, settings).close();
    }
    List<Program> all = named.all(plan);
    jvms.refuseUnusedFlags(all);
    return all;
  }

  private Lineup lineup(List<String> skipped) throws UnavailableException, IOException {
    Settings settings = machine.settings(Log.SILENT);
    return new Lineup(
        programs(settings, skipped),
        sizes.isEmpty() ? List.of(4000) : Values.sizes(sizes).stream().sorted().toList(),
        cores.isEmpty() ? Lineup.UNCONFINED : cpuSets(),
        Values.items(threads).map(Values::threads).distinct().toList(),
        jvms.jdks(),
        jvms.flagSets(),
        settings,
        outside.timeout());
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

  private @Nullable Path keepDirectory() {
    if (keep == null) {
      return null;
    }
    try {
      Path directory = Files.createDirectories(Values.path("--keep", keep));
      if (!Files.isWritable(directory)) {
        throw new AccessDeniedException(keep);
      }
      return directory;
    } catch (IOException e) {
      throw new UsageException("--keep: cannot write in " + keep + ": " + FileErrors.cause(e));
    }
  }
}
