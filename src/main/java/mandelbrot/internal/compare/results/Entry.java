package mandelbrot.internal.compare.results;

import mandelbrot.internal.render.variant.Category;
import org.jspecify.annotations.Nullable;

/**
 * One row of a comparison: a program at one size, thread count and JVM.
 *
 * @param name unique in its comparison: the program, and each parameter that the comparison varies
 * @param program the name of the variant, Java file or outside program
 * @param threads null for a program that takes no thread count
 * @param jdk the version of the JDK that ran it; null if that is not known
 */
public record Entry(
    String name,
    String program,
    Category category,
    int size,
    @Nullable Integer threads,
    @Nullable String jdk,
    Recipe recipe) {
  public Entry with(Recipe known) {
    return new Entry(name, program, category, size, threads, jdk, known);
  }
}
