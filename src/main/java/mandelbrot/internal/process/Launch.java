package mandelbrot.internal.process;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A program to run.
 *
 * @param environment variables to add to this process's own
 */
public record Launch(List<String> command, Map<String, String> environment, Duration timeout) {}
