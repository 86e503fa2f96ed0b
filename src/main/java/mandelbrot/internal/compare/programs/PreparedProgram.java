package mandelbrot.internal.compare.programs;

import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.process.Launch;
import org.jspecify.annotations.Nullable;

/**
 * A program that is ready to run.
 *
 * @param launch writes the picture to standard output, as it would for a user
 * @param warm what JMH is to time; null for a command
 */
public record PreparedProgram(Launch launch, Recipe recipe, @Nullable JmhSubject warm) {}
