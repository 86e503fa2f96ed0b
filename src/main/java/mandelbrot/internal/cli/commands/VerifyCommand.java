package mandelbrot.internal.cli.commands;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.JvmOptions;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.cli.options.NamedPrograms;
import mandelbrot.internal.cli.options.PlanOption;
import mandelbrot.internal.cli.options.ProgramOptions;
import mandelbrot.internal.cli.options.RenderOptions;
import mandelbrot.internal.cli.options.VariantNames;
import mandelbrot.internal.cli.terminal.ProgressBar;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.programs.NotPreparedException;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.PlannedEntry;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code verify}. */
@Command(
    name = "verify",
    description =
        "Check variants, your own programs or pictures against MD5 digests, and say why they"
            + " differ.",
    footer = {
      "  ${ROOT-COMMAND-NAME} verify",
      "  ${ROOT-COMMAND-NAME} verify vector certified --size 13,16000",
      "  ${ROOT-COMMAND-NAME} verify Mine.java --jdk 17 --jdk 25",
      "  ${ROOT-COMMAND-NAME} verify --exec 'mine=python3 mandelbrot.py {n}' --size 196",
      "  ${ROOT-COMMAND-NAME} verify --exec ./a.out --size 1001 --repeat 20",
      "  ${ROOT-COMMAND-NAME} verify --file out.pbm --diff diff.png"
    })
public final class VerifyCommand implements Callable<Integer> {
  /** After Ctrl-C the JVM stays this long at most, to remove compiled classes. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  @Parameters(
      paramLabel = "ENTRY",
      completionCandidates = VariantNames.class,
      description =
          "A variant; a FILE.java, FILE.jar or directory of sources, with NAME= in front if you"
              + " like; or an @FILE of more arguments (default: all variants, unless there is an"
              + " --exec or a --file).")
  List<String> names = new ArrayList<>();

  @Mixin JvmOptions jvms = new JvmOptions();
  @Mixin ProgramOptions outside = new ProgramOptions();
  @Mixin CheckOptions options = new CheckOptions();
  @Mixin RenderOptions run = new RenderOptions();
  @Mixin PlanOption plan = new PlanOption();
  @Mixin MachineOptions machine = new MachineOptions();

  private final Terminal terminal;
  private final Variants variants;
  private final FileRoles files;

  public VerifyCommand(Terminal terminal, Variants variants, FileRoles files) {
    this.files = files;
    this.terminal = terminal;
    this.variants = variants;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings = run.settings(machine, terminal);
    NamedPrograms named =
        NamedPrograms.named(names, outside, variants, plan.auto(settings.sources(), terminal));
    Digests digests = options.digests();
    List<Integer> sizes = options.sizes(digests);
    List<Jdk> jdks = jvms.jdks();
    List<JvmFlags> flagSets = jvms.flagSets();
    Duration timeout = outside.timeout();
    OptionalInt fileSize = options.checkFiles(named.isEmpty());
    boolean everything = named.isEmpty() && options.files.isEmpty();
    if (!everything) {
      jvms.refuseUnusedFlags(named.all(plan));
    }
    files.reads(named.files()).reads(outside.words()).reads(List.of(plan.location().getPath()));
    CheckList checks = options.checkList(terminal, files);

    Verifier verifier = new Verifier(digests, settings.sources());
    List<Variant> elsewhere = new ArrayList<>();
    for (Variant variant : everything ? variants.all() : named.variants()) {
      try {
        variant.requireSources(settings);
        if (jvms.areGiven()) {
          variant.open(1, settings).close();
          elsewhere.add(variant);
          continue;
        }
        checks.check(variant.label(), sizes, size -> verifier.variant(variant, size, settings));
      } catch (UnavailableException e) {
        checks.skip(variant.label(), everything ? e.summary() : e.getMessage(), !everything);
      }
    }
    List<PlannedEntry> programs =
        new Lineup(
                new NamedPrograms(elsewhere, named.others()).all(plan),
                sizes.subList(0, 1),
                Lineup.UNCONFINED,
                List.of(),
                jdks,
                flagSets,
                settings,
                timeout)
            .entries();
    if (!programs.isEmpty()) {
      checkPrograms(programs, sizes, verifier, checks);
    }
    for (String file : options.files) {
      try (InputStream in = file.equals("-") ? terminal.in() : new FileInputStream(file)) {
        checks.add(file.equals("-") ? "standard input" : file, verifier.file(in, fileSize));
      }
    }
    return checks.conclude();
  }

  private void checkPrograms(
      List<PlannedEntry> programs, List<Integer> sizes, Verifier verifier, CheckList checks)
      throws IOException {
    try (ProcessSupervisor supervisor =
            new ProcessSupervisor(GRACE, new ProgressBar(terminal)::warn);
        Preparations preparations = new Preparations(supervisor)) {
      for (PlannedEntry program : programs) {
        String name = program.entry().name();
        try {
          checks.check(
              name,
              sizes,
              size -> {
                Launch launch =
                    program
                        .program()
                        .prepare(program.conditions().withSize(size), preparations)
                        .launch();
                return verifier.program(supervisor, launch, size).check();
              });
        } catch (NotPreparedException e) {
          Failed failure = e.failureOf(program.entry());
          checks.add(name, Check.notRun(sizes.get(0), failure.status(), failure.diagnosis()));
        }
      }
    }
  }
}
