package mandelbrot.internal.cli.options;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.render.auto.Auto;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;

/** What a command line names for {@code verify} or {@code compare}. */
public record NamedPrograms(List<Variant> variants, List<Program> others) {
  /**
   * Each name is a variant's, or else a Java program's path, with or without {@code NAME=} before
   * it.
   */
  public static NamedPrograms named(
      List<String> names, ProgramOptions outside, Variants known, Variant auto) {
    List<String> java =
        names.stream()
            .filter(name -> known.find(name).isEmpty() && !name.equals(Auto.LABEL) && isJava(name))
            .distinct()
            .toList();

    Set<Program> others = new LinkedHashSet<>();
    for (String name : java) {
      String[] parts = name.split("=", 2);
      others.add(
          hasName(name)
              ? new JavaProgram(parts[0].strip(), "", path(parts[1]))
              : JavaProgram.at(path(name)));
    }

    List<Variant> variants =
        names.stream()
            .filter(name -> !java.contains(name))
            .distinct()
            .map(name -> VariantNames.resolve(name, known, auto, List.of()))
            .toList();
    return new NamedPrograms(
        variants, Stream.concat(others.stream(), outside.programs().stream()).toList());
  }

  private static boolean isJava(String name) {
    return name.endsWith(".java")
        || name.endsWith(".jar")
        || name.contains("/")
        || hasName(name)
        || new File(name).isDirectory();
  }

  private static boolean hasName(String word) {
    return word.indexOf('=') > 0 && !new File(word).exists();
  }

  private static Path path(String name) {
    if (new File(name).isDirectory()) {
      return Path.of(name);
    }
    Path file = Values.readablePath("a Java program", name);
    if (!name.endsWith(".java") && !name.endsWith(".jar")) {
      throw new UsageException(
          name + " is no .java file, .jar or directory; name any other program with --exec");
    }
    return file;
  }

  /** The files that they are read from. */
  public List<String> files() {
    return others.stream()
        .filter(JavaProgram.class::isInstance)
        .map(program -> ((JavaProgram) program).file().toString())
        .toList();
  }

  public boolean isEmpty() {
    return variants.isEmpty() && others.isEmpty();
  }

  /** All of them as programs, the variants first. */
  public List<Program> all(PlanOption plan) {
    List<Program> all = new ArrayList<>();
    variants.forEach(variant -> all.add(new VariantProgram(variant, plan.options())));
    all.addAll(others);
    return all;
  }
}
