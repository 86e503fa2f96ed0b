package mandelbrot.internal.render;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A variant could not finish its picture, through no fault of the place that it writes to. */
public final class RenderException extends IOException {
  /** The message is meant for the user. */
  public RenderException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Says which memory ran out, and how to get more. */
  public RenderException(OutOfMemoryError cause) {
    this(
        "out of memory ("
            + cause.getMessage()
            + "); use fewer --threads, or give Java more of it: -Xmx for the heap,"
            + " -XX:MaxDirectMemorySize for direct buffers",
        cause);
  }
}
