package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import mandelbrot.internal.cli.console.ProgressBar;
import mandelbrot.internal.cli.options.EntryOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.explain.ExplanationText;
import mandelbrot.internal.explain.measure.Evidence;
import mandelbrot.internal.explain.measure.Measurer;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "explain",
    description = "Say which lines of one program cost most, and which changes would gain most.",
    footer = {
      "  ${ROOT-COMMAND-NAME} explain Mine.java",
      "  ${ROOT-COMMAND-NAME} explain Mine.java --size 16000 --jdk 25"
    })
final class ExplainCommand extends Subcommand {
  /** The plain loop, the SIMD that Java code can reach, and the fastest under game rules. */
  private static final List<Variant> RIVALS =
      List.of(
          Registry.SINGLE_THREADED,
          Registry.AUTO_VECTORISED,
          Registry.VECTOR,
          Registry.MACHINE_CODE);

  @Option(names = "--size", paramLabel = "N", description = "The size (default: 4000).")
  String size = "4000";

  @Mixin EntryOptions entries = new EntryOptions();
  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws UnavailableException, IOException {
    Settings settings = machine.settings(Log.SILENT);
    List<Integer> sizes =
        List.of(Values.integer("--size", size, Measurer.TINY + 1, Plane.MAX_SIZE));
    List<Program> named = entries.programs(root.variants, settings, terminal().err(), root.files);
    Lineup own = entries.lineup(named, sizes, Lineup.UNCONFINED, List.of(), settings);
    if (own.entries().size() != 1) {
      throw new UsageException("explain takes one entry, on one JDK and with one set of flags");
    }
    named.get(0).requireAvailable(settings);
    List<VariantProgram> rivals =
        new Variants(RIVALS)
            .available(settings, why -> {}).stream()
                .map(one -> new VariantProgram(one, List.of()))
                .toList();
    Path keep = entries.keepDirectory();
    Evidence evidence;
    try (ProgressBar bar = new ProgressBar(terminal());
        ProcessSupervisor supervisor = new ProcessSupervisor(Duration.ofSeconds(2), bar::warn)) {
      evidence = Measurer.measure(own, rivals, keep, supervisor, bar);
    } catch (Measurer.FailedException e) {
      println(terminal().screen().safe(own.entries().get(0).program() + ": " + e.check.status()));
      for (String sentence : e.check.sentences()) {
        println(terminal().screen().safe(sentence));
      }
      return ExitCode.FAILED;
    }
    println(ExplanationText.of(evidence, terminal().screen()));
    return ExitCode.OK;
  }
}
