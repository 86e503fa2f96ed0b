package mandelbrot.internal.cli.commands;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.JvmOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.NamedPrograms;
import mandelbrot.internal.cli.options.PlanOption;
import mandelbrot.internal.cli.options.ProgramOptions;
import mandelbrot.internal.cli.options.UsageException;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.cli.options.VariantNames;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.ProgressBar;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.PlannedEntry;
import mandelbrot.internal.compare.race.Race;
import mandelbrot.internal.compare.race.Rules;
import mandelbrot.internal.compare.race.jmh.Profilers;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.auto.Auto;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code compare}. */
@Command(
    name = "compare",
    description = "Time variants, Java files and programs side by side, checking every run.",
    footer = {
      "  ${ROOT-COMMAND-NAME} compare",
      "  ${ROOT-COMMAND-NAME} compare vector --exec 'mine=./mandelbrot {n}' --size 16000",
      "  ${ROOT-COMMAND-NAME} compare Mine.java vector --jvm g1=-XX:+UseG1GC --jvm default=",
      "  ${ROOT-COMMAND-NAME} compare vector --jmh --threads 1,2,4 --export scaling.svg",
      "  ${ROOT-COMMAND-NAME} compare --baseline old.json --fail-if-slower 5",
      "  ${ROOT-COMMAND-NAME} compare @shootout.args"
    })
public final class CompareCommand implements Callable<Integer> {
  /** After Ctrl-C the JVM stays this long at most, to report what finished. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  @Parameters(
      paramLabel = "ENTRY",
      completionCandidates = VariantNames.class,
      description =
          "A variant, a FILE.java, or an @FILE of more arguments (default: all variants that can"
              + " run here, unless there is an --exec).")
  List<String> names = new ArrayList<>();

  @Option(names = "--size", paramLabel = "N,N...", description = "The sizes (default: 4000).")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "T,T...",
      description = "The thread counts for variants and {threads} (default: all cores).")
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
          "Check the output of every timed run (the default, unless a baseline did otherwise), or"
              + " discard it as the Game does.")
  @Nullable String output;

  @Option(names = "--jmh", description = "Time warm renders with JMH instead of whole processes.")
  boolean jmh;

  @Option(
      names = "--prof",
      paramLabel = "NAME",
      description = "With --jmh, one of JMH's profilers, such as gc, comp or stack. Repeatable.")
  List<String> profilers = new ArrayList<>();

  @Mixin JvmOptions jvms = new JvmOptions();
  @Mixin ProgramOptions outside = new ProgramOptions();
  @Mixin ReportOptions records = new ReportOptions();
  @Mixin PlanOption plan = new PlanOption();
  @Mixin MachineOptions machine = new MachineOptions();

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
    Optional<Results.Output> chosenOutput = output();
    checkJmhOptions();
    Lineup lineup = lineup();
    List<String> skipped = new ArrayList<>();
    List<PlannedEntry> contenders = lineup.of(programs(lineup.settings(), skipped));
    List<Entry> entries = contenders.stream().map(PlannedEntry::entry).toList();
    Values.refuseRepeats(
        entries.stream().map(Entry::name), "two entries are called '%s'; use --exec NAME=COMMAND");
    files.reads(names).reads(outside.words()).reads(List.of(plan.location().getPath()));
    ReportOptions.Reporter reporter = records.reporter(mode, entries, files, List.of());
    Results.Output way = chosenOutput.or(reporter::baselineOutput).orElse(Results.Output.CHECK);
    Rules rules = new Rules(mode, way, runCount, profilers);
    skipped.forEach(terminal.err()::println);

    Verifier verifier = new Verifier(Digests.bundled(), lineup.settings().sources());
    ProgressBar bar = new ProgressBar(terminal);
    try (ProcessSupervisor supervisor = new ProcessSupervisor(GRACE, bar::warn)) {
      Results results;
      try (bar) {
        results = new Race(supervisor, verifier, Host.describe(), bar).run(contenders, rules);
      }
      boolean acceptable = reporter.report(results, terminal);
      if (results.interrupted()) {
        return ExitCode.INTERRUPTED;
      }
      return acceptable && results.failures().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
    }
  }

  private Optional<Results.Output> output() {
    if (output == null) {
      return Optional.empty();
    }
    return switch (output.toLowerCase(Locale.ROOT)) {
      case "check" -> Optional.of(Results.Output.CHECK);
      case "discard" -> Optional.of(Results.Output.DISCARD);
      default ->
          throw new UsageException(
              "--output must be check or discard, not '" + output + "'; --export saves results");
    };
  }

  private void checkJmhOptions() {
    if (jmh && (!outside.specs.isEmpty() || names.contains(Auto.LABEL))) {
      throw new UsageException(
          "--jmh times a named variant or a Java file in a JVM, so not auto or an --exec");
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

  private Lineup lineup() {
    Settings settings = machine.settings(Log.SILENT);
    return new Lineup(
        sizes.isEmpty() ? List.of(4000) : Values.sizes(sizes),
        threads.isEmpty()
            ? List.of(settings.threads())
            : Values.items(threads).map(Values::threads).distinct().toList(),
        jvms.jdks(),
        jvms.flagSets(),
        settings,
        outside.timeout());
  }
}
