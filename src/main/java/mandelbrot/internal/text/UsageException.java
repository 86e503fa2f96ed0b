package mandelbrot.internal.text;

import org.jspecify.annotations.Nullable;

/** The command line is wrong. The message names the cause. */
public final class UsageException extends RuntimeException {
  public UsageException(@Nullable String message) {
    super(message);
  }
}
