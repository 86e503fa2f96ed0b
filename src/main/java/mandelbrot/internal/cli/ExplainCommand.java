package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import mandelbrot.internal.cli.options.EntryOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.RaceRunner;
import mandelbrot.internal.compare.race.Rules;
import mandelbrot.internal.compare.race.Stop;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Auto;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code explain}: a few short races, for an {@link Explanation} to read. */
@Command(
    name = "explain",
    description = "Say where one program's time goes, and which change would gain most.",
    footer = {
      "  ${ROOT-COMMAND-NAME} explain Mine.java",
      "  ${ROOT-COMMAND-NAME} explain Mine.java --size 16000 --jdk 25"
    })
final class ExplainCommand extends Subcommand {
  /** A picture with next to nothing to draw, so that its time is that of starting. */
  private static final int TINY = 8;

  /** A stage takes as long for a pixel at any size, so a small picture will do. */
  private static final int STAGE_SIZE = 1000;

  @Option(names = "--size", paramLabel = "N", description = "The size (default: 4000).")
  String size = "4000";

  @Mixin EntryOptions entries = new EntryOptions();
  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws UnavailableException, IOException {
    Settings settings = machine.settings(Log.SILENT);
    List<Integer> sizes = List.of(Values.integer("--size", size, TINY + 1, Plane.MAX_SIZE));
    List<Program> named = entries.programs(root.variants, settings, terminal().err(), root.files);
    Lineup own = entries.lineup(named, sizes, Lineup.UNCONFINED, List.of(), settings);
    if (own.entries().size() != 1) {
      throw new UsageException("explain takes one entry, on one JDK and with one set of flags");
    }
    named.get(0).requireAvailable(settings);
    Verifier verifier = new Verifier(Digests.bundled(), settings.sources());
    Explanation explanation;
    try (ProgressBar bar = new ProgressBar(terminal());
        ProcessSupervisor supervisor = new ProcessSupervisor(Duration.ofSeconds(1), bar::warn)) {
      explanation = measure(own, new Races(supervisor, verifier, bar));
    }
    println(explanation.text(terminal().screen()));
    return explanation.whole() instanceof Failed ? ExitCode.FAILED : ExitCode.OK;
  }

  private Explanation measure(Lineup own, Races races) {
    Path keep = entries.keepDirectory();
    Rules whole = Rules.checked(5).keepingIn(keep);
    List<Result> cold = races.run(own.at(TINY, own.sizes().get(0)), whole, 0, 0.15);
    if (cold.get(1) instanceof Failed) {
      return new Explanation(cold.get(1), cold.get(0), null, null, null, List.of(), 0);
    }
    Lineup plain = own.of(List.of(entries.program(Registry.SINGLE_THREADED))).at(TINY);
    Result bareStart = races.run(plain, whole, 0.15, 0.2).get(0);
    Rules once =
        Rules.of(Conditions.now("", Mode.JMH, Output.CHECK, List.of()), new Stop.AfterRounds(1));
    Rules fork = once.profiledBy(List.of("gc")).keepingIn(keep);
    Program program = own.programs().get(0);
    boolean callable = program.takesJvm() && !program.name().equals(Auto.LABEL);
    Result warm = callable ? races.run(own, fork, 0.2, 0.35).get(0) : null;
    Result oneCore = null;
    List<Result> stages = List.of();
    if (races.supervisor.hasLinuxCalls()) {
      Lineup confined = own.on(Cpus.HERE.physicalCoresFirst().subList(0, 1));
      oneCore = races.run(confined, warm instanceof Timed ? fork : whole, 0.35, 0.55).get(0);
      List<Variant> tour = new Variants(Explanation.STAGES).available(own.settings(), why -> {});
      Lineup rivals = confined.of(tour.stream().map(entries::program).toList()).at(STAGE_SIZE);
      stages = races.run(rivals, once.briefly(), 0.55, 1);
    }
    int cores = own.settings().threads();
    return new Explanation(cold.get(1), cold.get(0), bareStart, warm, oneCore, stages, cores);
  }

  /** Runs races one after another, under one progress bar. */
  private record Races(ProcessSupervisor supervisor, Verifier verifier, ProgressBar bar) {
    /** The race takes the bar from one share of its length to the other. */
    List<Result> run(Lineup lineup, Rules rules, double from, double to) {
      RaceRunner.Progress progress = (done, doing) -> bar.update(from + done * (to - from), doing);
      try (RaceRunner race = new RaceRunner(supervisor, verifier, rules, progress)) {
        Race results = race.run(lineup);
        if (results.interrupted()) {
          throw new CancellationException();
        }
        results.warnings().forEach(warning -> bar.warn(warning.fact()));
        return results.rows();
      }
    }
  }
}
