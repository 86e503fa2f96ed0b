package mandelbrot.internal.process;

import java.io.File;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.text.Printable;

/**
 * How a program ended, and what it cost.
 *
 * @param status the exit status or the signal's number, according to the ending; for a program that
 *     did not start, a shell's 127 (not found) or 126 (not executable)
 * @param stderrTail the end of its standard error, raw
 * @param started when its clock was started
 */
public record Outcome(Ending ending, int status, String stderrTail, Usage usage, Instant started) {
  private static final int NOT_EXECUTABLE = 126;
  private static final int NOT_FOUND = 127;
  static final int STDERR_LIMIT_MEGABYTES = 16;

  // Only numbers that Linux and macOS agree on.
  private static final Map<Integer, String> SIGNALS =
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
  private static final Map<Integer, String> LOCAL_SIGNALS =
      "Linux".equals(System.getProperty("os.name"))
          ? Map.of(7, "SIGBUS", 10, "SIGUSR1", 12, "SIGUSR2", 31, "SIGSYS")
          : Map.of(10, "SIGBUS", 12, "SIGSYS", 30, "SIGUSR1", 31, "SIGUSR2");

  /** A shell, and Java too, reports death by a signal as this plus the signal's number. */
  private static final int SHELL_OFFSET = 128;

  /** Of a program that has only just started, or never did. */
  public Outcome(Ending ending, int status, String stderrTail, Usage usage) {
    this(ending, status, stderrTail, usage, Instant.now());
  }

  /** Why a program is no longer running. */
  public enum Ending {
    EXITED,
    KILLED,
    TIMED_OUT,
    NOT_STARTED,
    FLOODED_STDERR,
    STOPPED_BY_READER
  }

  /** Looks for the program as a shell would. If that finds nothing to execute, the outcome. */
  static Optional<Outcome> ifNotExecutable(Launch launch) {
    List<File> candidates = Launch.candidates(launch.command().get(0), launch.directory());
    int status = candidates.stream().anyMatch(File::exists) ? NOT_EXECUTABLE : NOT_FOUND;
    return launch.program().isPresent()
        ? Optional.empty()
        : Optional.of(new Outcome(Ending.NOT_STARTED, status, "", new Usage(0, null)));
  }

  /** Whether it ran to its end and exited with 0. */
  public boolean succeeded() {
    return ending == Ending.EXITED && status == 0;
  }

  /** The ending in a word or two, for a table. */
  public String summary() {
    return switch (ending) {
      case EXITED -> status == 0 ? "finished" : shellFoundNothing() ? "not found" : "crashed";
      case KILLED -> "killed";
      case TIMED_OUT -> "timed out";
      case NOT_STARTED -> status == NOT_EXECUTABLE ? "not executable" : "not found";
      case FLOODED_STDERR -> "flooded stderr";
      case STOPPED_BY_READER -> "stopped";
    };
  }

  /** A sentence on the ending, then an excerpt of standard error; all safe to print. */
  public List<String> explain(Launch launch) {
    return Stream.concat(Stream.of(Printable.of(sentence(launch))), stderrLines().stream())
        .toList();
  }

  /** The {@link OutputTail#excerpt} of standard error, with each line labelled. */
  public List<String> stderrLines() {
    return OutputTail.excerpt(stderrTail).stream().map(line -> "stderr: " + line).toList();
  }

  private boolean shellFoundNothing() {
    return status == NOT_FOUND && stderrTail.contains("not found");
  }

  private String sentence(Launch launch) {
    return switch (ending) {
      case EXITED ->
          "The program ended with exit status "
              + status
              + (signal() == 0 ? "." : ", which is how a shell reports " + signalName() + ".");
      case KILLED -> "The program was killed by " + signalName() + ".";
      case TIMED_OUT ->
          "The program timed out after "
              + BigDecimal.valueOf(launch.timeout().toMillis()).divide(BigDecimal.valueOf(1000))
              + " s. If it needs longer, raise --timeout.";
      case NOT_STARTED -> whyNotStarted(launch.command().get(0));
      case FLOODED_STDERR ->
          "The program was stopped after writing more than "
              + STDERR_LIMIT_MEGABYTES
              + " MB to stderr.";
      case STOPPED_BY_READER -> "The program was stopped before the end of its output.";
    };
  }

  /** The signal that killed it, or that its exit status may stand for; else 0. */
  int signal() {
    if (ending == Ending.KILLED) {
      return status;
    }
    return status > SHELL_OFFSET && status < SHELL_OFFSET + 32 ? status - SHELL_OFFSET : 0;
  }

  /** For example "signal 15 (SIGTERM)". */
  private String signalName() {
    String name = SIGNALS.getOrDefault(signal(), LOCAL_SIGNALS.get(signal()));
    return "signal " + signal() + (name == null ? "" : " (" + name + ")");
  }

  private String whyNotStarted(String program) {
    String subject = "The program '" + program + "' ";
    if (status == NOT_EXECUTABLE) {
      String remedy = Windows.HERE ? "Put" : "Use chmod +x, or put";
      return subject + "is not executable. " + remedy + " its interpreter in front.";
    }
    return program.contains("/") || Windows.HERE
        ? subject + "was not found."
        : subject + "was not found on the PATH. A program in this directory needs ./ in front.";
  }
}
