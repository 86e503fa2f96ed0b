package mandelbrot.internal.timing;

import java.io.IOException;
import mandelbrot.internal.variant.Category;

/**
 * Something that can be named, prepared and launched, and so checked and timed: a {@link
 * VariantEntrant}, a {@link JavaFile} or an {@link OutsideProgram}.
 */
public interface Entrant {
  /** What reports call it. */
  String name();

  /** The rules that it keeps to. */
  Category category();

  /** Whether it takes part in a sweep of thread counts. */
  boolean isThreaded();

  /** Whether the suite starts its JVM, and so can choose the JDK and the flags. */
  boolean takesJvm();

  /** Does what must come before the first run and stay out of the timing. */
  Prepared prepare(Conditions conditions, Workshop workshop)
      throws NotPreparedException, IOException;
}
