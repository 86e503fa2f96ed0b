package mandelbrot.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.timing.Entrant;
import mandelbrot.internal.timing.JavaFile;
import mandelbrot.internal.timing.VariantEntrant;
import mandelbrot.internal.variant.Variant;
import mandelbrot.internal.variant.Variants;

/** What a command line names for {@code verify} or {@code compare}. */
record Entrants(List<Variant> variants, List<Entrant> others) {
  /** Each name is a variant's or a Java file's. */
  static Entrants named(List<String> names, ProgramOptions outside, Variants known, Variant auto) {
    List<Path> files = names.stream().filter(Entrants::isJavaFile).map(Entrants::file).toList();
    List<Entrant> others = new ArrayList<>();
    files.stream().distinct().forEach(file -> others.add(JavaFile.among(files, file)));
    others.addAll(outside.entrants());
    List<Variant> variants =
        names.stream()
            .filter(name -> !isJavaFile(name))
            .distinct()
            .map(name -> VariantNames.resolve(name, known, auto, List.of()))
            .toList();
    return new Entrants(variants, others);
  }

  private static boolean isJavaFile(String name) {
    return name.endsWith(".java");
  }

  private static Path file(String name) {
    return Values.readablePath("a Java file", name);
  }

  boolean isEmpty() {
    return variants.isEmpty() && others.isEmpty();
  }

  /** All of them as programs, the variants first. */
  List<Entrant> all(PlanOption plan) {
    List<Entrant> all = new ArrayList<>();
    variants.forEach(variant -> all.add(new VariantEntrant(variant, plan.options())));
    all.addAll(others);
    return all;
  }
}
