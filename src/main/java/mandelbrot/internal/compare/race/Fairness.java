package mandelbrot.internal.compare.race;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.jmh.JmhFork;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Results.Warning;
import mandelbrot.internal.render.variant.Category;

/** What is unfair in a line-up, as far as that can be told before it runs. */
final class Fairness {
  private Fairness() {}

  static List<Warning> of(Lineup lineup, Results.Mode mode) {
    List<? extends Program> programs = lineup.programs();
    List<Warning> warnings = new ArrayList<>();
    String unthreaded =
        programs.stream()
            .filter(program -> program.category() == Category.OUTSIDE && !program.isThreaded())
            .map(Program::name)
            .collect(joining(", "));
    boolean mayMatter =
        lineup.cpuSets().stream()
            .anyMatch(
                cpus ->
                    lineup.threadCounts().stream()
                        .anyMatch(threads -> cpus.isEmpty() || threads < cpus.size()));
    if (!unthreaded.isEmpty() && mayMatter) {
      warnings.add(
          new Warning(
              "--threads does not reach " + unthreaded + ", which may use every core",
              "To give all entries the same cores, use --cores alone."));
    }
    List<String> jdks = lineup.jdks().stream().map(Jdk::version).toList();
    for (Program program : programs) {
      if (program instanceof CommandProgram command
          && programs.stream().anyMatch(Program::takesJvm)) {
        command
            .javaVersion()
            .filter(version -> !jdks.contains(version))
            .ifPresent(
                version ->
                    warnings.add(
                        new Warning(
                            "%s starts JDK %s, and the other Java entries JDK %s"
                                .formatted(command.name(), version, String.join(" and ", jdks)),
                            "Enter a jar or a source by its path to run it on the same.")));
      }
    }
    if (mode == Results.Mode.JMH
        && lineup.flagSets().stream()
            .flatMap(flags -> flags.words().stream())
            .anyMatch(flag -> flag.startsWith(JmhFork.UNSAFE) && !flag.endsWith("=allow"))) {
      warnings.add(
          new Warning(
              "JMH itself needs sun.misc.Unsafe, so its forks ran with " + JmhFork.UNSAFE + "allow",
              ""));
    }
    return warnings;
  }
}
