package mandelbrot.internal.cli;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.process.Program;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.variant.Variant;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code verify}. */
@Command(
    name = "verify",
    description = "Check variants, programs or files against MD5 digests, and say why they differ.",
    footer = {
      "  ${ROOT-COMMAND-NAME} verify",
      "  ${ROOT-COMMAND-NAME} verify vector certified --size 13,16000",
      "  ${ROOT-COMMAND-NAME} verify --exec 'mine=python3 mandelbrot.py {n}' --size 196",
      "  ${ROOT-COMMAND-NAME} verify --file out.pbm --diff diff.png"
    })
final class VerifyCommand implements Callable<Integer> {
  /** Small, and awkward: padded rows, and the first size at which x * (2.0 / N) shows. */
  private static final List<Integer> DEFAULT_SIZES = List.of(1, 7, 8, 13, 196, 200, 1001, 4000);

  @Parameters(
      paramLabel = "VARIANT",
      completionCandidates = Variants.Names.class,
      description = "What to check (default: all variants, unless there is an --exec or a --file).")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--size",
      paramLabel = "N,N...",
      description = "The sizes (default: 1,7,8,13,196,200,1001,4000, or those of --digests).")
  List<String> sizeTexts = new ArrayList<>();

  @Mixin ProgramOptions outside = new ProgramOptions();

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "A PBM file, or - for standard input. Its header gives the size. Repeatable.")
  List<String> files = new ArrayList<>();

  @Option(names = "--digests", paramLabel = "FILE", description = "Your own list of MD5 digests.")
  @Nullable String digestList;

  @Option(
      names = "--diff",
      paramLabel = "FILE.png",
      description = "Draw where pixels differ, for the first check in which they do.")
  @Nullable String diff;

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
    Digests digests = digests();
    List<Integer> sizes = sizes(digests);
    boolean onlyFiles = named.isEmpty() && programs.isEmpty() && !files.isEmpty();
    OptionalInt fileSize = checkFiles(onlyFiles && !sizeTexts.isEmpty() ? sizes : List.of());
    if (diff != null && !diff.toLowerCase(Locale.ROOT).endsWith(".png")) {
      throw new UsageException("--diff draws a PNG, so its file's name must end in .png");
    }
    CheckList checks =
        new CheckList(terminal, diff == null ? null : Values.writablePath("--diff", diff));

    Verifier verifier = new Verifier(digests, sources);
    boolean everything = named.isEmpty() && programs.isEmpty() && files.isEmpty();
    for (Variant variant : everything ? variants.all() : named) {
      try {
        variant.requireSources(settings);
        for (int size : sizes) {
          checks.add(variant.label(), verifier.variant(variant, size, settings));
        }
      } catch (UnavailableException e) {
        checks.skip(variant.label(), e.getMessage(), !everything);
      }
    }
    for (Program program : programs) {
      try (ProcessSupervisor supervisor = new ProcessSupervisor(Duration.ZERO)) {
        for (int size : sizes) {
          checks.add(
              program.name(), verifier.program(supervisor, program.launch(size, timeout), size));
        }
      }
    }
    for (String file : files) {
      try (InputStream in = file.equals("-") ? terminal.in() : new FileInputStream(file)) {
        checks.add(file.equals("-") ? "standard input" : file, verifier.file(in, fileSize));
      }
    }
    return checks.conclude();
  }

  private Digests digests() {
    try {
      return digestList == null
          ? Digests.bundled()
          : Digests.read(Values.path("--digests", digestList));
    } catch (IOException e) {
      throw new UsageException(e.getMessage());
    }
  }

  private List<Integer> sizes(Digests digests) {
    if (!sizeTexts.isEmpty()) {
      return Values.sizes(sizeTexts);
    }
    return digestList == null ? DEFAULT_SIZES : List.copyOf(digests.sizes());
  }

  /** Refuses files that cannot be read, and returns the size that they must have, if any. */
  private OptionalInt checkFiles(List<Integer> sizes) {
    for (String file : files) {
      Path path = Values.path("--file", file);
      if (!file.equals("-") && (!Files.isReadable(path) || Files.isDirectory(path))) {
        String cause = Files.isDirectory(path) ? "it is a directory" : "permission denied";
        throw new UsageException(
            "cannot read " + file + ": " + (Files.exists(path) ? cause : "no such file"));
      }
    }
    if (Collections.frequency(files, "-") > 1) {
      throw new UsageException("--file -: standard input can be read only once");
    }
    if (sizes.size() > 1) {
      throw new UsageException("a file has one size: give --size one, or leave it to the header");
    }
    return sizes.stream().mapToInt(size -> size).findFirst();
  }
}
