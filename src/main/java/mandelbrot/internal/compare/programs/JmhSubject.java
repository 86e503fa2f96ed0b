package mandelbrot.internal.compare.programs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What JMH is to time.
 *
 * @param name of a variant, or of the class with {@code main}
 * @param classPath the class path of a Java program; null for a variant
 * @param flags what its JVM cannot do without
 */
public record JmhSubject(String name, @Nullable String classPath, List<String> flags) {
  public boolean isJavaProgram() {
    return classPath != null;
  }
}
