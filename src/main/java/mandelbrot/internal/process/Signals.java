package mandelbrot.internal.process;

import java.util.Map;

/** The names of the signals that end programs. */
final class Signals {
  // Only numbers that Linux and macOS agree on.
  private static final Map<Integer, String> PORTABLE =
      Map.ofEntries(
          Map.entry(1, "SIGHUP"),
          Map.entry(2, "SIGINT"),
          Map.entry(3, "SIGQUIT"),
          Map.entry(4, "SIGILL, an illegal instruction"),
          Map.entry(5, "SIGTRAP"),
          Map.entry(6, "SIGABRT, an abort"),
          Map.entry(8, "SIGFPE, an arithmetic error"),
          Map.entry(9, "SIGKILL, often a lack of memory"),
          Map.entry(11, "SIGSEGV, a segmentation fault"),
          Map.entry(13, "SIGPIPE, a broken pipe"),
          Map.entry(14, "SIGALRM"),
          Map.entry(15, "SIGTERM"),
          Map.entry(24, "SIGXCPU, the limit on processor time"),
          Map.entry(25, "SIGXFSZ, the limit on file size"));
  private static final Map<Integer, String> LINUX =
      Map.of(7, "SIGBUS", 10, "SIGUSR1", 12, "SIGUSR2", 31, "SIGSYS");
  private static final Map<Integer, String> BSD =
      Map.of(10, "SIGBUS", 12, "SIGSYS", 30, "SIGUSR1", 31, "SIGUSR2");

  /** A shell, and Java too, reports death by a signal as this plus the signal's number. */
  static final int SHELL_OFFSET = 128;

  private Signals() {}

  /** For example "signal 15 (SIGTERM)". */
  static String describe(int signal) {
    Map<Integer, String> local = "Linux".equals(System.getProperty("os.name")) ? LINUX : BSD;
    String name = PORTABLE.getOrDefault(signal, local.get(signal));
    return "signal " + signal + (name == null ? "" : " (" + name + ")");
  }

  /** Whether an exit status may stand for a signal. */
  static boolean isShellStatus(int status) {
    return status > SHELL_OFFSET && status < SHELL_OFFSET + 32;
  }

  /** Whether it is SIGHUP, SIGINT or SIGTERM, on which a JVM runs its shutdown hooks. */
  static boolean endsTheJvm(int signal) {
    return signal == 1 || signal == 2 || signal == 15;
  }
}
