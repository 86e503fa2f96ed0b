package mandelbrot.internal.compare.race;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Results.Warning;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.render.variant.Category;

/** What is unfair in a line-up and in a busy machine. */
final class Fairness {
  /** A desktop at rest takes a few percent. */
  private static final double BUSY_SHARE = 0.15;

  /** Linux measures CPU time by sampling, so less than this may be only sampling error. */
  private static final double BUSY_SECONDS = 0.3;

  private Fairness() {}

  static List<Warning> of(Lineup lineup, Results.Mode mode) {
    List<? extends Program> programs = lineup.programs();
    List<Warning> warnings = new ArrayList<>();
    String unthreaded =
        programs.stream()
            .filter(program -> program.category() == Category.OUTSIDE && !program.isThreaded())
            .map(Program::name)
            .collect(joining(", "));
    int mostCpus = lineup.cpuSets().stream().mapToInt(List::size).max().orElse(0);
    boolean mayMatter = lineup.threadCounts().stream().anyMatch(n -> mostCpus == 0 || n < mostCpus);
    if (!unthreaded.isEmpty() && mayMatter) {
      warnings.add(
          new Warning(
              "--threads does not reach " + unthreaded + ", which may use every core",
              "To give all entries the same cores, use --cores alone."));
    }
    List<String> jdks = lineup.jdks().stream().map(Jdk::version).toList();
    boolean anyJava = programs.stream().anyMatch(Program::takesJvm);
    for (Program program : programs) {
      String version = anyJava && program instanceof CommandProgram one ? one.javaVersion() : null;
      if (version != null && !jdks.contains(version)) {
        warnings.add(
            new Warning(
                "%s starts JDK %s, and the other Java entries JDK %s"
                    .formatted(program.name(), version, String.join(" and ", jdks)),
                "Enter a jar or a source by its path to run it on the same."));
      }
    }
    if (mode == Results.Mode.JMH
        && lineup.flagSets().stream()
            .flatMap(flags -> flags.words().stream())
            .anyMatch(flag -> flag.startsWith(JmhFork.UNSAFE) && !flag.endsWith("=allow"))) {
      String fact = "JMH itself needs sun.misc.Unsafe, so its forks ran with %sallow";
      warnings.add(new Warning(fact.formatted(JmhFork.UNSAFE), ""));
    }
    return warnings;
  }

  /** Does the work, and warns if other processes took much of the CPUs meanwhile. */
  static Optional<Warning> loadDuring(Cpus cpus, DoubleSupplier clock, Runnable work) {
    double othersBefore = cpus.secondsSpentOnOthers();
    double start = clock.getAsDouble();
    work.run();
    double elapsedSeconds = clock.getAsDouble() - start;
    double seconds = cpus.secondsSpentOnOthers() - othersBefore;
    double share = Math.min(1, seconds / elapsedSeconds / cpus.allowed().size());
    String fact = "the machine was busy: other processes took %s%% of its CPUs during the race";
    return seconds >= BUSY_SECONDS && share >= BUSY_SHARE
        ? Optional.of(
            new Warning(fact.formatted(Math.round(100 * share)), "Close them, and race again."))
        : Optional.empty();
  }
}
