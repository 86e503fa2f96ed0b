package mandelbrot.internal.compare.programs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.ShellWords;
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
  Prepared prepare(RunSetup setup, Preparations preparations) throws IOException;

  /**
   * A program that is ready to run.
   *
   * @param launch writes the picture to standard output, as it would for a user
   * @param warm what JMH is to time; null for a command
   * @param sources the files that it was compiled from, if the suite did that
   */
  record Prepared(Launch launch, Recipe recipe, @Nullable Subject warm, List<Path> sources) {
    Prepared(Launch launch, Recipe recipe, @Nullable Subject warm) {
      this(launch, recipe, warm, List.of());
    }

    /** With more flags for its JVM, after all others. The launcher takes those from a variable. */
    public Launch launchWith(List<String> flags) {
      List<String> command = new ArrayList<>(launch.command());
      Map<String, String> environment = new HashMap<>(launch.environment());
      int main = Math.max(command.lastIndexOf("-cp"), command.lastIndexOf("-jar"));
      if (main >= 0) {
        command.addAll(main, flags);
      } else if (!flags.isEmpty()) {
        String given = environment.getOrDefault(OPTIONS, System.getenv().getOrDefault(OPTIONS, ""));
        environment.put(OPTIONS, given + " " + ShellWords.join(flags));
      }
      return new Launch(command, environment, launch.timeout()).in(launch.directory());
    }

    private static final String OPTIONS = "JDK_JAVA_OPTIONS";
  }

  /**
   * What JMH is to time.
   *
   * @param name of a variant, or of the class with {@code main}
   * @param classPath the class path of a Java program; null for a variant
   * @param flags what its JVM cannot do without
   */
  record Subject(String name, @Nullable String classPath, List<String> flags) {}
}
