package mandelbrot.internal.cli.options;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.variant.Auto;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entries that a command is to run, and the options that say how. */
public final class EntryOptions {
  @Parameters(
      paramLabel = "ENTRY",
      completionCandidates = VariantNames.class,
      description =
          "A variant; a FILE.java, FILE.jar or Java directory, with NAME= in front if you"
              + " like; or an @FILE of more arguments.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--exec",
      paramLabel = "[NAME=]COMMAND",
      description =
          "Any command that writes the PBM to standard output. {n} stands for the size;"
              + " without it, the size is appended. {threads} stands for the thread count."
              + " Repeatable.")
  List<CommandProgram> commands = new ArrayList<>();

  @Option(
      names = "--build",
      paramLabel = "NAME=COMMAND",
      description = "Run this once, untimed, before the --exec of that name. Repeatable.")
  List<String> builds = new ArrayList<>();

  @Option(
      names = "--jdk",
      paramLabel = "VERSION|DIR",
      description = "A JDK for variants and Java programs, such as 17. Repeatable.")
  Set<Jdk> jdks = new LinkedHashSet<>();

  @Option(
      names = "--jvm",
      paramLabel = "[NAME=]FLAGS",
      description =
          "A set of JVM flags for the same, such as g1=-XX:+UseG1GC or default=. Repeatable.")
  Set<JvmFlags> flagSets = new LinkedHashSet<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "End a process that runs longer than this (default: 300).")
  Duration timeout = Duration.ofMinutes(5);

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description =
          "Save each entry's standard error, JVM output and profiles in a folder under DIR.")
  @Nullable String keep;

  @Mixin PlanOption plan = new PlanOption();

  public boolean namesJvms() {
    return !jdks.isEmpty() || !flagSets.isEmpty();
  }

  public boolean isEmpty() {
    return names.isEmpty() && commands.isEmpty();
  }

  public Program program(Variant variant) {
    return new VariantProgram(variant, plan.options());
  }

  /** Those that are named, the variants first. {@code files} learns what they read. */
  public List<Program> programs(
      Variants known, Settings settings, PrintStream err, FileRoles files) {
    Variant auto = plan.auto(settings.sources(), err);
    files.reads(List.of(plan.location().getPath()));
    List<Program> variants = new ArrayList<>();
    Set<Program> others = new LinkedHashSet<>();
    for (String name : new LinkedHashSet<>(names)) {
      if (known.find(name).isPresent() || name.equals(Auto.LABEL) || !isJava(name)) {
        variants.add(program(VariantNames.resolve(name, known, auto, List.of())));
      } else {
        JavaProgram java = javaProgram(name);
        files.reads(List.of(java.file().toString()));
        others.add(java);
      }
    }
    List<Program> all = new ArrayList<>(variants);
    all.addAll(others);
    all.addAll(commands(files));
    if (!flagSets.isEmpty() && !all.isEmpty() && all.stream().noneMatch(Program::takesJvm)) {
      throw new UsageException("--jvm is for variants and Java programs, and none is named");
    }
    return all;
  }

  private static boolean isJava(String name) {
    return name.endsWith(".java")
        || name.endsWith(".jar")
        || name.contains("/")
        || name.contains(File.separator)
        || name.indexOf('=') > 0
        || new File(name).isDirectory();
  }

  private static JavaProgram javaProgram(String word) {
    int equals = new File(word).exists() ? -1 : word.indexOf('=');
    String name = word.substring(equals > 0 ? equals + 1 : 0);
    boolean directory = new File(name).isDirectory();
    Path path = directory ? Path.of(name) : Values.readablePath("a Java program", name);
    if (!directory && !name.endsWith(".java") && !name.endsWith(".jar")) {
      throw new UsageException(
          name + " is no .java file, .jar or directory; name any other program with --exec");
    }
    return equals > 0
        ? JavaProgram.named(word.substring(0, equals).strip(), path)
        : JavaProgram.at(path);
  }

  private List<CommandProgram> commands(FileRoles files) {
    Map<String, String> buildByName = new HashMap<>();
    for (String build : builds) {
      int equals = build.indexOf('=', 1);
      String name = build.substring(0, Math.max(0, equals)).strip();
      String command = build.substring(equals + 1).strip();
      if (commands.stream().noneMatch(program -> program.name().equals(name))) {
        throw new UsageException(
            "--build '" + build + "' must start with the NAME= of an --exec NAME=COMMAND");
      }
      if (Launch.of(command, timeout).command().isEmpty()) {
        throw new UsageException("--build: the command is empty; expected NAME=COMMAND");
      }
      if (buildByName.put(name, command) != null) {
        throw new UsageException("--build: '" + name + "' has two; join the commands with &&");
      }
    }
    // Any word of a command may name a file that it reads.
    Stream.concat(commands.stream().map(CommandProgram::command), buildByName.values().stream())
        .flatMap(command -> ShellWords.of(command).stream())
        .forEach(word -> files.reads(List.of(word)).reads(List.of(word.split("[\\s<|;&=]+"))));
    return commands.stream()
        .map(one -> new CommandProgram(one.name(), one.command(), buildByName.get(one.name())))
        .toList();
  }

  /** Those programs on each of the JVMs that are named. */
  public Lineup lineup(
      List<Program> programs,
      List<Integer> sizes,
      List<List<Integer>> cpuSets,
      List<Integer> threadCounts,
      Settings settings) {
    Values.refuseRepeats(
        flagSets.stream().map(JvmFlags::name), "--jvm: two sets of flags are called '%s'");
    return new Lineup(
        programs,
        sizes,
        cpuSets,
        threadCounts,
        jdks.isEmpty() ? List.of(Jdk.current()) : List.copyOf(jdks),
        flagSets.isEmpty() ? List.of(JvmFlags.NONE) : List.copyOf(flagSets),
        settings,
        timeout);
  }

  /** Makes the directory of {@code --keep}; null if there is none. */
  public @Nullable Path keepDirectory() {
    if (keep == null) {
      return null;
    }
    try {
      Path directory = Files.createDirectories(Values.path("--keep", keep));
      if (!Files.isWritable(directory)) {
        throw new AccessDeniedException(keep);
      }
      return directory;
    } catch (IOException e) {
      throw new UsageException("--keep: cannot write in " + keep + ": " + FileErrors.cause(e));
    }
  }
}
