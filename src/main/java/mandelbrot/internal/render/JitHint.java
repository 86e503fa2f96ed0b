package mandelbrot.internal.render;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * How the JIT should treat a method, or all those of a class, in which a short render spends its
 * time. The launcher's start-up cache turns these into JVM flags. Under plain {@code java} they do
 * nothing.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface JitHint {
  /** The method gets its final code after about this many calls, instead of 5000. */
  int CALLS = 250;

  /**
   * The number of calls on JDK 25, which can compile a kernel well after far fewer. After so few,
   * JDK 17 would leave the kernel's vectors on the heap.
   */
  int callsOnJdk25() default CALLS;

  Compiler value();

  /** HotSpot has a quick compiler, C1, and an optimising one, C2. */
  enum Compiler {
    /** C1 alone, for bookkeeping: C2 would take longer over it than its better code saves. */
    QUICK,
    /** C2, and callers wait for it: running on slowly would take a core from the compiler. */
    AWAIT_OPTIMISING
  }
}
