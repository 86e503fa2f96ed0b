package mandelbrot.internal.cli.console;

import java.util.HashSet;
import java.util.Set;
import mandelbrot.internal.compare.race.RaceRunner;
import mandelbrot.internal.text.Printable;

/** A bar with the time left, on standard error if that is a terminal. Closing it wipes it. */
public final class ProgressBar implements RaceRunner.Progress, AutoCloseable {
  private static final int WIDTH = 24;
  private static final int LINE = 78;

  /** Work that ends sooner than this never shows a bar. */
  private static final long DELAY_NANOS = 500_000_000;

  private static final long REDRAW_NANOS = 100_000_000;

  private final Terminal terminal;
  private final long start = System.nanoTime();
  private final Set<String> warnings = new HashSet<>();
  private long nextDraw = DELAY_NANOS;
  private String shown = "";
  private boolean closed;

  public ProgressBar(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public synchronized void update(double done, String doing) {
    long elapsed = System.nanoTime() - start;
    boolean newTask = !shown.isEmpty() && !shown.equals(doing);
    if (closed || (elapsed < nextDraw && !newTask)) {
      return;
    }
    if (shown.isEmpty()) {
      closed = !terminal.errIsTty();
      if (closed) {
        return;
      }
      closeOnCtrlC();
    }
    nextDraw = elapsed + REDRAW_NANOS;
    int filled = (int) (done * WIDTH);
    String bar = "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] ";
    String left = done > 0 ? ", " + clock(elapsed / 1e9 * (1 - done) / done) + " left" : "";
    draw(bar + (int) (100 * done) + "%" + left + "  " + Printable.of(doing));
    shown = doing;
  }

  @Override
  public synchronized void warn(String warning) {
    if (warnings.add(warning)) {
      if (!shown.isEmpty()) {
        draw("");
      }
      terminal.err().println("warning: " + Printable.of(warning));
    }
  }

  private void closeOnCtrlC() {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    } catch (IllegalStateException alreadyShuttingDown) {
      // The work is being cancelled, and its owner closes the bar.
    }
  }

  private static String clock(double seconds) {
    long whole = (long) Math.ceil(seconds);
    return whole < 120 ? whole + " s" : whole / 60 + " min";
  }

  private void draw(String line) {
    terminal.err().print("\r" + (line + " ".repeat(LINE)).substring(0, LINE) + "\r");
    terminal.err().flush();
  }

  @Override
  public synchronized void close() {
    if (!closed && !shown.isEmpty()) {
      draw("");
    }
    closed = true;
  }
}
