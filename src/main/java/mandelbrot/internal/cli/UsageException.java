package mandelbrot.internal.cli;

import org.jspecify.annotations.Nullable;

/** The command line is wrong. The message names the cause. */
final class UsageException extends RuntimeException {
  UsageException(@Nullable String message) {
    super(message);
  }
}
