package mandelbrot.internal.compare.race;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.jmh.JmhFork;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.render.variant.Category;
import org.jspecify.annotations.Nullable;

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
      String version = anyJava && program instanceof CommandProgram one ? javaStartedBy(one) : null;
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

  /** The version of the Java that its command starts by name, or null if it starts none. */
  private static @Nullable String javaStartedBy(CommandProgram program) {
    String first = ShellWords.of(program.command()).get(0);
    if (!first.matches("(.*[/\\\\])?java(\\.exe)?")) {
      return null;
    }
    try {
      Path java =
          Launch.find(first, Launch.HERE).orElseThrow(IOException::new).toPath().toRealPath();
      return Jdk.at(java.resolve("../..").normalize()).version();
    } catch (IOException e) {
      return "of an unknown version";
    }
  }
}
