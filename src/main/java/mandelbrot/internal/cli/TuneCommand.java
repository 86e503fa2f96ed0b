package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.ProgressBar;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.Race;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.output.OutputFile;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.auto.Plan;
import mandelbrot.internal.render.auto.PlanFile;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.tune.Tuner;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tune}. */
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
          (programs, size, runs) -> {
            Lineup lineup =
                new Lineup(
                    programs.stream().map(v -> new VariantProgram(v, List.of())).toList(),
                    size,
                    settings,
                    TIMEOUT);
            try (ProgressBar bar = new ProgressBar(terminal());
                Race race =
                    new Race(
                        supervisor,
                        verifier,
                        new Race.Rules(runs, null),
                        (done, doing) -> bar.update(done, "N=" + size + ": " + doing))) {
              return race.run(lineup, "tune");
            }
          };
      tuner = new Tuner(racer, Host.describe(), settings);
      plan = tuner.tune(candidates, earlier);
    }
    OutputFile.write(file, PlanFile.format(plan).getBytes(UTF_8));
    print(plan, tuner);
    terminal().println("Saved " + file + " (" + tuner.reused() + " stored timings reused).");
    if (!settings.sources().equals(Source.all())) {
      terminal()
          .println(
              "This plan leaves out what --sources turned off, and so will auto when it follows"
                  + " it.");
    }
    return tuner.failures().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }

  private static String defaultFile() {
    Path file = PlanFile.defaultLocation().toPath();
    try {
      Files.createDirectories(file.getParent());
    } catch (IOException e) {
      throw new UsageException(
          "cannot write "
              + file
              + ": "
              + FileErrors.cause(e)
              + "; set XDG_CACHE_HOME or use --plan");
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
      terminal().println("N=%-7s %s ms".formatted(size, times));
    }
    for (Failed failure : tuner.failures()) {
      Entry entry = failure.entry();
      terminal()
          .println(terminal().passedOrFailed(false) + " " + entry.name() + " at N=" + entry.size());
      terminal().println("  " + String.join(" ", failure.diagnosis()));
    }
    terminal().println("");
    for (Plan.Range range : plan.ranges()) {
      terminal()
          .println(
              "from N=%-7s to %-8s use %s".formatted(range.first(), range.last(), range.variant()));
    }
  }
}
