package mandelbrot.internal.timing;

import mandelbrot.internal.process.Launch;
import org.jspecify.annotations.Nullable;

/**
 * An entry and how to start it.
 *
 * @param launch writes the picture to standard output, as it would for a user
 * @param jmh runs {@link JmhFork} once the expected digest is appended; null for an outside program
 */
public record Contender(Entry entry, Launch launch, @Nullable Launch jmh) {}
