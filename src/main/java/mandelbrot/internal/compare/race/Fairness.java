package mandelbrot.internal.compare.race;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.render.variant.Category;

/** What is unfair in a line-up. */
final class Fairness {
  private Fairness() {}

  static List<Warning> of(Lineup lineup, Conditions.Mode mode) {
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
      warnings.add(Warning.Kind.THREADS_NOT_SET.of(unthreaded));
    }
    List<String> jdks = lineup.jdks().stream().map(Jdk::version).toList();
    boolean anyJava = programs.stream().anyMatch(Program::takesJvm);
    for (Program program : programs) {
      String version = anyJava && program instanceof CommandProgram one ? one.javaVersion() : null;
      if (version != null && !jdks.contains(version)) {
        warnings.add(
            Warning.Kind.OTHER_JDK.of(program.name(), version, String.join(" and ", jdks)));
      }
    }
    if (mode == Conditions.Mode.JMH
        && lineup.flagSets().stream()
            .flatMap(flags -> flags.words().stream())
            .anyMatch(flag -> flag.startsWith(JmhFork.UNSAFE) && !flag.endsWith("=allow"))) {
      warnings.add(Warning.Kind.UNSAFE_ALLOWED.of(JmhFork.UNSAFE));
    }
    return warnings;
  }
}
