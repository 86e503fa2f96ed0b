package mandelbrot.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import mandelbrot.internal.process.Outcome.Ending;

/**
 * A process that is measured exactly and cannot leave anything behind.
 *
 * <p>Only a parent can ask what a process cost, but a process started by the JVM inherits the JVM's
 * peak memory, and Java reaps it before anyone can ask. So a small shell forks the process and
 * abandons it, and the JVM, as a <em>subreaper</em>, adopts it. The process waits for a line on its
 * standard input (the <em>gate</em>), so that none of this is timed, and then execs the program.
 * Orphans and daemons of the program are adopted in the same way, which is how they are found.
 *
 * <p>Any other process that this JVM starts during the run is taken for such an orphan.
 */
final class LinuxChild implements Child {
  private static final String PID_PREFIX = "gate ";

  // The outer shell stays, because Java closes the pipes when its own child ends. The substitution
  // holds it until the gate has opened, so the two never compete for a line of input. The outer
  // shell's own read ends only if the JVM dies abruptly, and it then kills the program. The inner
  // shell kills its parent to become an orphan, since & would make it ignore SIGINT and SIGQUIT.
  private static final String SCRIPT =
      """
      exec 4>&1 5>&2 >/dev/null 2>&1
      mandelbrot_pid=$(
        /bin/sh -c '
          echo $$
          echo "gate $$" >&2
          kill -9 $PPID
          read -r mandelbrot_gate && exec "$@" </dev/null >&4 4>&-
        ' sh "$@" 2>&5 5>&-
        exit
      )
      exec 4>&- 5>&-
      read -r mandelbrot_gate
      kill -9 "$mandelbrot_pid"
      """;

  // A process of another user, or one stuck in a driver, may never die.
  private static final Duration MAX_WAIT = Duration.ofSeconds(5);
  private static final long POLL_NANOS = 200_000;

  private final Libc libc;
  private final List<ProcessHandle> earlierChildren;
  private final Process shell;
  private final ProcessHandle program;
  private Usage.Resources ofOrphans = new Usage.Resources(0, 0, 0);

  private LinuxChild(
      Libc libc, List<ProcessHandle> earlierChildren, Process shell, List<Integer> cpus)
      throws IOException {
    this.libc = libc;
    this.earlierChildren = earlierChildren;
    this.shell = shell;
    long pid = readPid(shell.getErrorStream());
    awaitAdoption(pid);
    if (!cpus.isEmpty()) {
      confine(pid, cpus);
    }
    program = ProcessHandle.of(pid).orElseThrow(() -> new IOException("the program vanished"));
  }

  static Child start(Libc libc, Launch launch, Redirect stdout) throws IOException {
    if (Launch.find(launch.command().get(0)).isEmpty()) {
      throw new IOException("there is no such program");
    }
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", SCRIPT, "sh"));
    command.addAll(launch.command());
    List<ProcessHandle> earlierChildren = ProcessHandle.current().children().toList();
    ProcessBuilder builder = Child.builder(command, launch, stdout);
    adoptOrphans(libc, true);
    Process shell = null;
    try {
      shell = builder.start();
      return new LinuxChild(libc, earlierChildren, shell, launch.cpus());
    } catch (IOException | OutOfMemoryError e) {
      adoptOrphans(libc, false);
      if (shell != null) {
        // This closes its input too, and so ends a process that waits at the gate.
        shell.destroyForcibly();
      }
      throw e;
    }
  }

  /**
   * The process still waits at the gate, so every thread and child of the program inherits this.
   */
  private void confine(long pid, List<Integer> cpus) throws IOException {
    BitSet mask = new BitSet();
    cpus.forEach(mask::set);
    long[] words = mask.toLongArray();
    try {
      libc.sched_setaffinity((int) pid, (long) Long.BYTES * words.length, words);
    } catch (LastErrorException e) {
      throw new IOException(
          "cannot confine the program to CPUs " + cpus + ": " + e.getMessage(), e);
    }
  }

  private static void adoptOrphans(Libc libc, boolean adopt) {
    libc.prctl(Libc.PR_SET_CHILD_SUBREAPER, adopt ? 1 : 0, 0, 0, 0);
  }

  private static long readPid(InputStream stderr) throws IOException {
    // The loader or the shell may have warned of something first.
    StringBuilder text = new StringBuilder();
    int lineStart = 0;
    for (int c = stderr.read(); c >= 0; c = stderr.read()) {
      if (c == '\n') {
        String line = text.substring(lineStart);
        if (line.matches(PID_PREFIX + "\\d+")) {
          return Long.parseLong(line.substring(PID_PREFIX.length()));
        }
        lineStart = text.length() + 1;
      }
      text.append((char) c);
    }
    throw new IOException(
        ("/bin/sh could not start a program; " + Child.LIMIT_HINT + " " + text).strip());
  }

  private static void awaitAdoption(long pid) throws IOException {
    String asleepAndOurs = " S " + ProcessHandle.current().pid() + " ";
    Path file = Path.of("/proc/" + pid + "/stat");
    long start = System.nanoTime();
    while (System.nanoTime() - start < MAX_WAIT.toNanos()) {
      String stat = Files.readString(file, ISO_8859_1);
      if (stat.startsWith(asleepAndOurs, stat.lastIndexOf(')') + 1)) {
        return;
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    throw new IOException("/bin/sh did not hand the program over");
  }

  @Override
  public InputStream stdout() {
    return shell.getInputStream();
  }

  @Override
  public InputStream stderr() {
    return shell.getErrorStream();
  }

  @Override
  public Exit await() throws IOException {
    int[] status = new int[1];
    long[] rusage = new long[Libc.RUSAGE_LONGS];
    OutputStream gate = shell.getOutputStream();
    gate.write('\n');
    // JNA links a function at its first call, which must not be timed.
    boolean dead = reap(program, status, Libc.WNOHANG, rusage);
    long start = System.nanoTime();
    if (!dead) {
      gate.flush();
      reap(program, status, 0, rusage);
    }
    double wallSeconds = (System.nanoTime() - start) / 1e9;

    Usage usage = new Usage(wallSeconds, resources(rusage));
    int signal = status[0] & 0x7f;
    return signal == 0
        ? new Exit(Ending.EXITED, (status[0] >> 8) & 0xff, usage)
        : new Exit(Ending.KILLED, signal, usage);
  }

  private static Usage.Resources resources(long[] rusage) {
    return new Usage.Resources(
        rusage[0] + rusage[1] / 1e6, rusage[2] + rusage[3] / 1e6, rusage[4] * 1024);
  }

  @Override
  public Usage withOrphans(Usage own) {
    return new Usage(own.wallSeconds(), requireNonNull(own.resources()).plus(ofOrphans));
  }

  private boolean reap(ProcessHandle process, int[] status, int options, long[] rusage)
      throws IOException {
    while (true) {
      try {
        return libc.wait4((int) process.pid(), status, options, rusage) > 0;
      } catch (LastErrorException e) {
        if (e.getErrorCode() != Libc.EINTR) {
          throw new IOException("cannot wait for the program: " + e.getMessage(), e);
        }
      }
    }
  }

  @Override
  public void kill() {
    program.destroyForcibly();
  }

  @Override
  public void killOrphans() throws InterruptedException {
    try {
      // Killing an orphan makes orphans of its children, so repeat until none is left.
      long start = System.nanoTime();
      List<ProcessHandle> orphans = orphans();
      while (!orphans.isEmpty() && System.nanoTime() - start < MAX_WAIT.toNanos()) {
        orphans.forEach(ProcessHandle::destroyForcibly);
        LockSupport.parkNanos(POLL_NANOS);
        orphans.forEach(this::reapIfDead);
        orphans = orphans();
      }
    } finally {
      adoptOrphans(libc, false);
      shell.toHandle().destroyForcibly();
    }
    shell.waitFor();
  }

  private List<ProcessHandle> orphans() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.pid() != shell.pid() && !earlierChildren.contains(child))
        .toList();
  }

  private void reapIfDead(ProcessHandle orphan) {
    try {
      long[] rusage = new long[Libc.RUSAGE_LONGS];
      if (reap(orphan, new int[1], Libc.WNOHANG, rusage)) {
        ofOrphans = ofOrphans.plus(resources(rusage));
      }
    } catch (IOException ignored) {
      // Java has reaped it, which serves as well.
    }
  }
}
