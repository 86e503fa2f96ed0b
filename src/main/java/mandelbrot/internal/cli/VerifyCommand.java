package mandelbrot.internal.cli;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.process.Program;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.variant.Variant;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code verify}. */
@Command(
    name = "verify",
    description = "Check variants, programs or files against MD5 digests, and say why they differ.",
    footer = {
      "  ${ROOT-COMMAND-NAME} verify",
      "  ${ROOT-COMMAND-NAME} verify vector certified --size 13,16000",
      "  ${ROOT-COMMAND-NAME} verify --exec 'mine=python3 mandelbrot.py {n}' --size 196",
      "  ${ROOT-COMMAND-NAME} verify --exec ./a.out --size 1001 --repeat 20",
      "  ${ROOT-COMMAND-NAME} verify --file out.pbm --diff diff.png"
    })
final class VerifyCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "VARIANT",
      completionCandidates = Variants.Names.class,
      description = "What to check (default: all variants, unless there is an --exec or a --file).")
  List<String> names = new ArrayList<>();

  @Mixin ProgramOptions outside = new ProgramOptions();
  @Mixin CheckOptions options = new CheckOptions();
  @Mixin RunOptions run = new RunOptions();
  @Mixin PlanOption plan = new PlanOption();
  @Mixin MachineOptions machine = new MachineOptions();

  private final Terminal terminal;
  private final Variants variants;

  VerifyCommand(Terminal terminal, Variants variants) {
    this.terminal = terminal;
    this.variants = variants;
  }

  @Override
  public Integer call() throws IOException {
    Set<Source> sources = machine.sources();
    Settings settings = run.settings(machine, terminal);
    List<Variant> named = variants.named(names, plan.auto(sources, terminal));
    List<Program> programs = outside.programs();
    Duration timeout = outside.timeout();
    Digests digests = options.digests();
    List<Integer> sizes = options.sizes(digests);
    boolean nothingToRun = named.isEmpty() && programs.isEmpty();
    OptionalInt fileSize = options.checkFiles(nothingToRun);
    CheckList checks = options.checkList(terminal);

    Verifier verifier = new Verifier(digests, sources);
    boolean everything = nothingToRun && options.files.isEmpty();
    for (Variant variant : everything ? variants.all() : named) {
      try {
        variant.requireSources(settings);
        for (int size : sizes) {
          checks.repeat(variant.label(), () -> verifier.variant(variant, size, settings));
        }
      } catch (UnavailableException e) {
        checks.skip(variant.label(), e.getMessage(), !everything);
      }
    }
    for (Program program : programs) {
      try (ProcessSupervisor supervisor = new ProcessSupervisor(Duration.ZERO)) {
        for (int size : sizes) {
          Launch launch = program.launch(size, timeout);
          checks.repeat(program.name(), () -> verifier.program(supervisor, launch, size));
        }
      }
    }
    for (String file : options.files) {
      try (InputStream in = file.equals("-") ? terminal.in() : new FileInputStream(file)) {
        checks.add(file.equals("-") ? "standard input" : file, verifier.file(in, fileSize));
      }
    }
    return checks.conclude();
  }
}
