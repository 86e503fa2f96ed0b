package mandelbrot.internal.cli.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.programs.JavaProgram;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;

/** What a command line names for {@code verify} or {@code compare}. */
public record NamedPrograms(List<Variant> variants, List<Program> others) {
  /** Each name is a variant's or a Java file's. */
  public static NamedPrograms named(
      List<String> names, ProgramOptions outside, Variants known, Variant auto) {
    List<Path> files =
        names.stream().filter(NamedPrograms::isJavaFile).map(NamedPrograms::file).toList();
    List<Program> others = new ArrayList<>();
    files.stream().distinct().forEach(file -> others.add(JavaProgram.among(files, file)));
    others.addAll(outside.programs());
    List<Variant> variants =
        names.stream()
            .filter(name -> !isJavaFile(name))
            .distinct()
            .map(name -> VariantNames.resolve(name, known, auto, List.of()))
            .toList();
    return new NamedPrograms(variants, others);
  }

  private static boolean isJavaFile(String name) {
    return name.endsWith(".java");
  }

  private static Path file(String name) {
    return Values.readablePath("a Java file", name);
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
