package mandelbrot.internal.process;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Runs one program at a time, and leaves no process of it behind. */
public interface Supervisor {
  /**
   * Reads a program's standard output. Returning before its end stops the program. It runs on a
   * thread of its own, and never returns if a stray process keeps the pipe open.
   */
  interface OutputReader {
    void read(InputStream stdout) throws IOException;
  }

  /**
   * Runs the program to its end. Without a reader its output is discarded.
   *
   * @throws CancellationException after Ctrl-C or SIGTERM
   */
  Outcome run(Launch launch, @Nullable OutputReader reader) throws IOException;
}
