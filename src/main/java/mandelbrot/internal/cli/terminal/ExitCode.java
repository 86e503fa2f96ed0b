package mandelbrot.internal.cli.terminal;

/** The exit codes, which scripts rely on. */
public final class ExitCode {
  public static final int OK = 0;
  public static final int FAILED = 1;
  public static final int USAGE = 2;
  public static final int UNAVAILABLE = 3;

  /** What a shell reports for a program ended by SIGINT. */
  public static final int INTERRUPTED = 130;

  /** What a shell reports for a program ended by SIGPIPE, which the JVM ignores. */
  public static final int PIPE_CLOSED = 141;

  private ExitCode() {}
}
