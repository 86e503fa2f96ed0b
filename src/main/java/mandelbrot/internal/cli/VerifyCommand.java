package mandelbrot.internal.cli;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import mandelbrot.internal.cli.console.ProgressBar;
import mandelbrot.internal.cli.options.EntryOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.RenderOptions;
import mandelbrot.internal.cli.options.Values;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.compare.race.EntryRunner;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.RaceRunner;
import mandelbrot.internal.compare.race.Rules;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.text.UsageException;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = {
      "Check variants, your own programs or pictures against MD5 digests, and say why they differ.",
      "Without an entry, an --exec or a --file, it checks every variant."
    },
    footer = {
      "  ${ROOT-COMMAND-NAME} verify",
      "  ${ROOT-COMMAND-NAME} verify vector certified --size 13,16000",
      "  ${ROOT-COMMAND-NAME} verify Mine.java --jdk 17 --jdk 25",
      "  ${ROOT-COMMAND-NAME} verify --exec 'mine=python3 mandelbrot.py {n}' --size 196",
      "  ${ROOT-COMMAND-NAME} verify --exec ./a.out --size 1001 --repeat 20",
      "  ${ROOT-COMMAND-NAME} verify --file out.pbm --diff diff.png"
    })
final class VerifyCommand extends Subcommand {
  /** Small, and awkward: padded rows, and the first size at which x * (2.0 / N) shows. */
  private static final List<Integer> DEFAULT_SIZES = List.of(1, 7, 8, 13, 196, 200, 1001, 4000);

  /** After Ctrl-C the JVM stays this long at most, to remove compiled classes. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  @Option(
      names = "--size",
      paramLabel = "N,N...",
      description = "The sizes (default: 1,7,8,13,196,200,1001,4000, or those of --digests).")
  List<String> sizeLists = new ArrayList<>();

  @Option(
      names = "--repeat",
      paramLabel = "R",
      description = "Run each check R times, to expose a race between threads (default: 1).")
  String repeat = "1";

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

  @Mixin EntryOptions entries = new EntryOptions();
  @Mixin RenderOptions run = new RenderOptions();
  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws IOException {
    Settings settings = run.settings(machine, terminal().err());
    boolean everything = entries.isEmpty() && files.isEmpty();
    List<Program> programs =
        new ArrayList<>(entries.programs(root.variants, settings, terminal().err(), root.files));
    if (everything) {
      root.variants.all().forEach(variant -> programs.add(entries.program(variant)));
    }
    Digests digests =
        digestList == null ? Digests.bundled() : Digests.read(Values.path("--digests", digestList));
    List<Integer> sizes = Values.sizes("--size", sizeLists);
    int repeats = Values.integer("--repeat", repeat, 1, 100_000);
    checkFiles(repeats);
    List<Integer> fileSizes = sizes;
    if (sizes.isEmpty()) {
      sizes = digestList == null ? DEFAULT_SIZES : List.copyOf(digests.sizes());
    }
    CheckList checks = new CheckList(terminal(), diffFile(), repeats);
    Rules rules = Rules.checked(0).keepingIn(entries.keepDirectory());

    Verifier verifier = new Verifier(digests, settings.sources());
    List<Program> processes = new ArrayList<>();
    for (Program program : programs) {
      try {
        if (program instanceof VariantProgram own && !entries.namesJvms()) {
          own.variant().requireSources(settings);
          checks.check(own.name(), sizes, size -> verifier.variant(own.variant(), size, settings));
        } else {
          program.requireAvailable(settings);
          processes.add(program);
        }
      } catch (UnavailableException e) {
        checks.skip(program.name(), everything ? e.summary() : e.getMessage(), !everything);
      }
    }
    if (!processes.isEmpty()) {
      Lineup lineup =
          entries.lineup(processes, sizes.subList(0, 1), Lineup.UNCONFINED, List.of(), settings);
      checkProcesses(lineup, sizes, verifier, rules, checks);
    }
    for (String file : files) {
      try (InputStream in = file.equals("-") ? terminal().in() : new FileInputStream(file)) {
        checks.add(file.equals("-") ? "standard input" : file, verifier.file(in, fileSizes));
      }
    }
    return checks.conclude();
  }

  private void checkProcesses(
      Lineup lineup, List<Integer> sizes, Verifier verifier, Rules rules, CheckList checks)
      throws IOException {
    ProgressBar bar = new ProgressBar(terminal());
    try (ProcessSupervisor supervisor = new ProcessSupervisor(GRACE, bar::warn);
        RaceRunner race = new RaceRunner(supervisor, verifier, rules, bar)) {
      for (EntryRunner runner : race.runners(lineup)) {
        runner.prepare();
        if (runner.failure().isPresent()) {
          checks.add(runner.name(), runner.failure().get());
        } else {
          checks.check(runner.name(), sizes, runner::check);
          checks.printIndented(runner.keepProfiles());
        }
      }
    }
  }

  /** Refuses files that cannot be read, and options that cannot be meant for them. */
  private void checkFiles(int repeats) {
    files.stream()
        .filter(file -> !file.equals("-"))
        .forEach(one -> Values.readablePath("--file", one));
    if (Collections.frequency(files, "-") > 1) {
      throw new UsageException("--file -: standard input can be read only once");
    }
    boolean onlyFiles = entries.isEmpty() && !files.isEmpty();
    if (onlyFiles && repeats > 1) {
      throw new UsageException("--repeat needs a program or a variant: a file is always the same");
    }
  }

  private @Nullable Path diffFile() {
    if (diff == null) {
      return null;
    }
    if (!diff.toLowerCase(Locale.ROOT).endsWith(".png")) {
      throw new UsageException("--diff draws a PNG, so its file's name must end in .png");
    }
    return root.files
        .reads(files.stream().map(file -> file.equals("-") ? "/dev/stdin" : file).toList())
        .reads(Stream.ofNullable(digestList).toList())
        .writes("--diff", Values.writablePath("--diff", diff));
  }
}
