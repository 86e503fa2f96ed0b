package mandelbrot.internal.compare.programs;

import java.io.IOException;
import mandelbrot.internal.render.variant.Category;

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
  boolean isThreaded();

  /** Whether the suite starts its JVM, and so can choose the JDK and the flags. */
  boolean takesJvm();

  /** Does what must come before the first run and stay out of the timing. */
  PreparedProgram prepare(Conditions conditions, Preparations preparations)
      throws NotPreparedException, IOException;
}
