package mandelbrot.internal.cli;

/** The exit codes, which scripts rely on. */
final class ExitCode {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int USAGE = 2;
  static final int UNAVAILABLE = 3;

  /** What a shell reports for a program ended by SIGINT. */
  static final int INTERRUPTED = 130;

  /** What a shell reports for a program ended by SIGPIPE, which the JVM ignores. */
  static final int PIPE_CLOSED = 141;

  private ExitCode() {}
}
