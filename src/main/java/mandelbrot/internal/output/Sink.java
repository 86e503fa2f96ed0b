package mandelbrot.internal.output;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Where bytes go, in order. */
public interface Sink {
  /** Takes all that remains in {@code bytes}, which the caller may overwrite afterwards. */
  void write(ByteBuffer bytes) throws IOException;
}
