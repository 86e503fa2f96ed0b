package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import mandelbrot.internal.cli.console.ProgressBar;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.RaceRunner;
import mandelbrot.internal.compare.race.Rules;
import mandelbrot.internal.compare.race.Tuner;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Plan;
import mandelbrot.internal.render.variant.PlanFile;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tune",
    description = "Measure which variant is fastest at each size, and save a plan for auto.",
    footer = {
      "  ${ROOT-COMMAND-NAME} tune",
      "  ${ROOT-COMMAND-NAME} tune --fresh --sources=-shortcuts --plan game-rules.txt"
    })
final class TuneCommand extends Subcommand {
  /** Far more than any size that the tuner tries should take. */
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  @Option(
      names = "--plan",
      paramLabel = "FILE",
      description =
          "Where to save the plan (default: mandelbrot/plan.txt in your cache directory).")
  @Nullable String planFile;

  @Option(
      names = "--fresh",
      description = "Measure again what the saved plan already has times for.")
  boolean fresh;

  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws IOException {
    Settings settings = machine.settings(Log.SILENT);
    Path file = Values.writablePath("--plan", planFile != null ? planFile : defaultFile());
    Plan earlier = fresh || !Files.exists(file) ? null : earlier(file);
    List<Variant> candidates = root.variants.available(settings, terminal().err()::println);

    Verifier verifier = new Verifier(Digests.bundled(), settings.sources());
    Tuner tuner;
    Plan plan;
    try (ProcessSupervisor supervisor = new ProcessSupervisor(Duration.ZERO)) {
      Tuner.Racer racer =
          (variants, size, runs) -> {
            var programs =
                variants.stream().map(one -> new VariantProgram(one, List.of())).toList();
            ProgressBar bar = new ProgressBar(terminal());
            RaceRunner.Progress progress =
                (done, doing) -> bar.update(done, "N=" + size + ": " + doing);
            try (bar;
                RaceRunner race =
                    new RaceRunner(supervisor, verifier, Rules.checked(runs), progress)) {
              return Results.of(race.run(new Lineup(programs, size, settings, TIMEOUT)));
            }
          };
      tuner = new Tuner(racer, Host.describe(), settings);
      plan = tuner.tune(candidates, earlier);
    }
    OutputFile.write(file, PlanFile.format(plan).getBytes(UTF_8));
    print(plan, tuner);
    println("Saved " + file + " (" + tuner.reused() + " stored timings reused).");
    if (!settings.sources().equals(Source.all())) {
      println("This plan, and auto when it follows it, leaves out what --sources turned off.");
    }
    return tuner.failures().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }

  private static String defaultFile() {
    Path file = PlanFile.defaultLocation().toPath();
    try {
      Files.createDirectories(file.getParent());
    } catch (IOException e) {
      throw new UsageException(
          "cannot write %s: %s; set XDG_CACHE_HOME or use --plan"
              .formatted(file, FileErrors.cause(e)));
    }
    return file.toString();
  }

  /** A file that the user named may be something else, or a newer release's, so it is kept. */
  private @Nullable Plan earlier(Path file) {
    try {
      return PlanFile.read(file.toFile());
    } catch (IOException e) {
      if (planFile != null && file.toFile().length() > 0) {
        throw new UsageException(e.getMessage() + "; add --fresh to overwrite it");
      }
      return null;
    }
  }

  private void print(Plan plan, Tuner tuner) throws IOException {
    for (int size : plan.timings().stream().map(Plan.Timing::size).distinct().toList()) {
      String times =
          plan.timings().stream()
              .filter(timing -> timing.size() == size)
              .map(timing -> timing.variant() + " " + timing.micros() / 1000)
              .collect(joining(", "));
      println("N=%-7s %s ms".formatted(size, times));
    }
    for (Failed failure : tuner.failures()) {
      Entry entry = failure.entry();
      println(terminal().passedOrFailed(false) + " " + entry.name() + " at N=" + entry.size());
      println("  " + String.join(" ", failure.diagnosis()));
    }
    println("");
    for (Plan.Range range : plan.ranges()) {
      println("from N=%-7s to %-8s use %s".formatted(range.first(), range.last(), range.variant()));
    }
  }
}
