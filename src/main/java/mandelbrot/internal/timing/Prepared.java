package mandelbrot.internal.timing;

import mandelbrot.internal.process.Launch;
import org.jspecify.annotations.Nullable;

/**
 * An entrant that is ready to run.
 *
 * @param launch writes the picture to standard output, as it would for a user
 * @param warm what JMH is to time; null for an outside program
 */
public record Prepared(Launch launch, Recipe recipe, JmhJob.@Nullable Subject warm) {}
