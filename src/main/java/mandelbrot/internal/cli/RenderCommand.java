package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.console.PictureWriter;
import mandelbrot.internal.cli.console.Preview;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.PlanOption;
import mandelbrot.internal.cli.options.RenderOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.cli.options.VariantNames;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Auto;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command without a name: draws the picture. */
@Command(
    name = "mandelbrot",
    customSynopsis = {
      "${ROOT-COMMAND-NAME} [VARIANT] N [-o FILE] [--threads T] [OPTIONS]",
      "       ${ROOT-COMMAND-NAME} COMMAND [--help]"
    },
    description = "Writes the N by N Mandelbrot picture of the Benchmarks Game as a PBM file.",
    commandListHeading = "%nCommands:%n",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:success",
      "1:wrong output, or a failure",
      "2:bad usage",
      "3:the variant cannot run here"
    },
    footer = {
      "  ${ROOT-COMMAND-NAME} 16000 > out.pbm",
      "  ${ROOT-COMMAND-NAME} vector 4000 --threads 2 -o out.png",
      "  ${ROOT-COMMAND-NAME} 16000 --sources=-shortcuts --verbose -o out.pbm"
    })
final class RenderCommand implements Callable<Integer> {
  /** The names of the other commands. */
  static final List<String> SIBLINGS =
      List.of("list", "verify", "compare", "explain", "report", "tune", "doctor");

  @Parameters(
      paramLabel = "[VARIANT] N",
      hideParamSyntax = true,
      completionCandidates = VariantNames.class,
      description =
          "One of ${COMPLETION-CANDIDATES}; and a size from 1 to 1000000. The default, auto, picks"
              + " the fastest.")
  List<String> words = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file, as a PNG if its name ends in .png.")
  @Nullable String output;

  @Mixin RenderOptions run = new RenderOptions();
  @Mixin PlanOption plan = new PlanOption();
  @Mixin MachineOptions machine = new MachineOptions();

  final Terminal terminal;
  final Variants variants;
  final FileRoles files = new FileRoles();

  RenderCommand(Terminal terminal, Variants variants) {
    this.terminal = terminal;
    this.variants = variants;
  }

  @Override
  public Integer call() throws UnavailableException, IOException {
    Settings settings = run.settings(machine, terminal.err());
    Log log = settings.log();
    Variant variant = variant(plan.auto(settings.sources(), terminal.err()));
    int size = Values.size(words.get(words.size() - 1));
    Path file = output == null || output.equals("-") ? null : Values.outputPath("-o", output);
    if (file != null) {
      files.reads(List.of(plan.location().getPath())).writes("-o", file);
    }
    boolean preview = output == null && terminal.outIsTty();

    variant.requireSources(settings);
    log.stage(
        "asked for " + variant.label() + " at N=" + size + ", threads: " + settings.threads());
    try (Renderer renderer = variant.open(preview ? Preview.size(size) : size, settings)) {
      log.stage("ready");
      if (preview) {
        terminal.println(Preview.of(renderer, size));
      } else {
        new PictureWriter(terminal, size, settings.threads()).write(renderer, file);
      }
      log.stage(preview ? "rendered a preview" : "rendered and wrote the picture");
    }
    return ExitCode.OK;
  }

  private Variant variant(Auto auto) {
    if (words.isEmpty() || words.size() > 2) {
      throw new UsageException("expected [VARIANT] N, such as `200` or `vector 16000`; see --help");
    }
    String first = words.get(0);
    if (words.size() == 1 && (first.isEmpty() || !Character.isLetter(first.charAt(0)))) {
      return auto;
    }
    try {
      Variant variant = VariantNames.resolve(first, variants, auto, SIBLINGS);
      if (words.size() == 2) {
        return variant;
      }
    } catch (UsageException e) {
      String notSize = "expected a size, a whole number from 1 to " + Plane.MAX_SIZE + "; and ";
      throw words.size() == 2 ? e : new UsageException(notSize + e.getMessage());
    }
    throw new UsageException("the size is missing: try `" + first + " 16000`");
  }
}
