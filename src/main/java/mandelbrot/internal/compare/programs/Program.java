package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.util.List;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Category;
import org.jspecify.annotations.Nullable;

/**
 * Something that can be named, prepared and launched, and so checked and timed: a {@link
 * VariantProgram}, a {@link JavaProgram} or a {@link CommandProgram}.
 */
public interface Program {
  /** What reports call it, unless it has a {@link #path} that they can shorten. */
  String name();

  /** What identifies a Java program that the user gave no name; else empty. */
  default String path() {
    return "";
  }

  /** The rules that it keeps to, which are known only for the suite's own variants. */
  default Category category() {
    return Category.OUTSIDE;
  }

  /** Whether it takes part in a sweep of thread counts. */
  default boolean isThreaded() {
    return false;
  }

  /** Whether the suite starts its JVM, and so can choose the JDK and the flags. */
  default boolean takesJvm() {
    return true;
  }

  /** The command that the user wants run once beforehand, if any. */
  default @Nullable String build() {
    return null;
  }

  /** Throws if it is a variant that cannot run here. */
  default void requireAvailable(Settings settings) throws UnavailableException, IOException {}

  /** Does what must come before the first run and stay out of the timing. */
  Prepared prepare(RunConditions conditions, Preparations preparations) throws IOException;

  /**
   * A program that is ready to run.
   *
   * @param launch writes the picture to standard output, as it would for a user
   * @param warm what JMH is to time; null for a command
   */
  record Prepared(Launch launch, Recipe recipe, @Nullable Subject warm) {}

  /**
   * What JMH is to time.
   *
   * @param name of a variant, or of the class with {@code main}
   * @param classPath the class path of a Java program; null for a variant
   * @param flags what its JVM cannot do without
   */
  record Subject(String name, @Nullable String classPath, List<String> flags) {}
}
