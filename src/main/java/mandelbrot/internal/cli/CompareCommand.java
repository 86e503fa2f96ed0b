package mandelbrot.internal.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import mandelbrot.internal.image.FileErrors;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.plan.Auto;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.process.Program;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.timing.Contender;
import mandelbrot.internal.timing.Jdk;
import mandelbrot.internal.timing.Lineup;
import mandelbrot.internal.timing.Race;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.variant.Variant;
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
    description = "Verify variants and programs, then time them side by side.",
    footer = {
      "  ${ROOT-COMMAND-NAME} compare",
      "  ${ROOT-COMMAND-NAME} compare vector --exec 'mine=./mandelbrot {n}' --size 16000",
      "  ${ROOT-COMMAND-NAME} compare vector --jmh --threads 1,2,4 --export scaling.svg",
      "  ${ROOT-COMMAND-NAME} compare --baseline old.json --fail-if-slower 5"
    })
final class CompareCommand implements Callable<Integer> {
  /** After Ctrl-C the JVM stays this long at most, to report what finished. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  @Parameters(
      paramLabel = "VARIANT",
      completionCandidates = Variants.Names.class,
      description = "What to time (default: all that can run here, unless there is an --exec).")
  List<String> names = new ArrayList<>();

  @Option(names = "--size", paramLabel = "N,N...", description = "The sizes (default: 4000).")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "T,T...",
      description = "The thread counts for variants (default: all cores).")
  List<String> threads = new ArrayList<>();

  @Option(names = "--jdk", paramLabel = "DIR", description = "A JDK for the variants. Repeatable.")
  List<String> jdks = new ArrayList<>();

  @Option(
      names = "--runs",
      paramLabel = "R",
      description = "Timed runs of each entry (default: 10), or JMH forks (default: 5).")
  @Nullable String runs;

  @Option(names = "--jmh", description = "Time warm renders with JMH instead of whole processes.")
  boolean jmh;

  @Mixin ProgramOptions outside = new ProgramOptions();
  @Mixin RecordOptions records = new RecordOptions();
  @Mixin PlanOption plan = new PlanOption();
  @Mixin MachineOptions machine = new MachineOptions();

  private final Terminal terminal;
  private final Variants variants;

  CompareCommand(Terminal terminal, Variants variants) {
    this.terminal = terminal;
    this.variants = variants;
  }

  @Override
  public Integer call() throws UnavailableException, IOException {
    Results.Mode mode = jmh ? Results.Mode.JMH : Results.Mode.WHOLE_PROCESS;
    int runCount = runs != null ? Values.integer("--runs", runs, 1, 100_000) : jmh ? 5 : 10;
    Lineup lineup = lineup();
    List<Program> programs = outside.programs();
    if (jmh && (!programs.isEmpty() || names.contains(Auto.LABEL))) {
      throw new UsageException("--jmh times a named variant in a JVM, so not auto or an --exec");
    }
    RecordOptions.Keeper keeper = records.keeper(mode);
    List<Contender> contenders = lineup.of(entrants(programs, lineup.settings()), programs);
    Set<String> seen = new HashSet<>();
    for (Contender contender : contenders) {
      if (!seen.add(contender.entry().name())) {
        throw new UsageException(
            "two entries are called '" + contender.entry().name() + "'; use --exec NAME=COMMAND");
      }
    }

    Verifier verifier = new Verifier(Digests.bundled(), machine.sources());
    try (ProcessSupervisor supervisor = new ProcessSupervisor(GRACE)) {
      Results results;
      try (ProgressBar bar = new ProgressBar(terminal)) {
        results =
            new Race(supervisor, verifier, Host.describe(), bar).run(contenders, mode, runCount);
      }
      boolean acceptable = keeper.report(results, terminal);
      if (results.interrupted()) {
        return ExitCode.INTERRUPTED;
      }
      return acceptable && results.failures().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
    }
  }

  private List<Variant> entrants(List<Program> programs, Settings settings)
      throws UnavailableException, IOException {
    Set<Source> sources = machine.sources();
    List<Variant> named = variants.named(names, plan.auto(sources, terminal));
    if (named.isEmpty() && programs.isEmpty()) {
      return variants.available(settings, terminal.err()::println);
    }
    for (Variant variant : named) {
      variant.requireSources(settings);
      variant.open(1, settings).close();
    }
    return named;
  }

  private Lineup lineup() {
    Settings settings = machine.settings(Log.SILENT);
    List<String> autoOptions = new ArrayList<>();
    machine.sourceEdits.forEach(edits -> autoOptions.add("--sources=" + edits));
    if (plan.file != null) {
      autoOptions.add("--plan=" + plan.file);
    }
    return new Lineup(
        sizes.isEmpty() ? List.of(4000) : Values.sizes(sizes),
        threads.isEmpty()
            ? List.of(settings.threads())
            : Values.items(threads).map(Values::threads).distinct().toList(),
        jdks.isEmpty()
            ? List.of(Jdk.current())
            : jdks.stream().map(CompareCommand::jdk).distinct().toList(),
        settings,
        autoOptions,
        outside.timeout());
  }

  private static Jdk jdk(String directory) {
    try {
      return Jdk.at(Values.path("--jdk", directory));
    } catch (IOException e) {
      throw new UsageException("--jdk: " + FileErrors.cause(e));
    }
  }
}
