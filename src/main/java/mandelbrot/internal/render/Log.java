package mandelbrot.internal.render;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** What {@code --verbose} tells: a line for each stage, with the time since the line before. */
public final class Log {
  public static final Log SILENT = new Log(null);

  /** Transient, so that a log that is sent to another process is silent there. */
  private final transient @Nullable PrintStream out;

  private transient long lastNanos = System.nanoTime();

  public Log(@Nullable PrintStream out) {
    this.out = out;
  }

  /** Tells of a stage that has just ended. */
  public synchronized void stage(String what) {
    if (out != null) {
      long now = System.nanoTime();
      long tenths = (now - lastNanos) / 100_000;
      String millis = tenths / 10 + "." + tenths % 10;
      out.println("[" + " ".repeat(Math.max(0, 7 - millis.length())) + millis + " ms] " + what);
      lastNanos = now;
    }
  }
}
