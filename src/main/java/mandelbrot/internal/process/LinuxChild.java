package mandelbrot.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import mandelbrot.internal.machine.Jna;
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

  /** The calls of 64-bit Linux that Java has no counterpart for. */
  interface Libc extends Library {
    int PR_SET_CHILD_SUBREAPER = 36;
    int WNOHANG = 1;
    int EINTR = 4;

    /** A {@code struct rusage} is two times, each in seconds and microseconds, and 14 counters. */
    int RUSAGE_LONGS = 18;

    int prctl(int option, long value, long unused3, long unused4, long unused5);

    int wait4(int pid, int[] status, int options, long[] rusage) throws LastErrorException;

    @SuppressWarnings("MethodName") // It is the C function's.
    int sched_setaffinity(int pid, long bytes, long[] mask) throws LastErrorException;
  }

  private final Libc libc;
  private final List<ProcessHandle> earlierChildren;
  private final Process shell;
  private final ProcessHandle program;
  private Usage.Resources used = new Usage.Resources(0, 0, 0);

  private LinuxChild(
      Libc libc, List<ProcessHandle> earlierChildren, Process shell, List<Integer> cpus)
      throws IOException {
    this.libc = libc;
    this.earlierChildren = earlierChildren;
    this.shell = shell;
    long pid = readPid(shell.errorReader(ISO_8859_1));
    awaitAdoption(pid);
    if (!cpus.isEmpty()) {
      confine(pid, cpus);
    }
    program = ProcessHandle.of(pid).orElseThrow(() -> new IOException("the program vanished"));
  }

  /** The way to start these, or an exception that says which of their needs is not met. */
  static Starter starter() throws IOException {
    if (!Platform.is64Bit()
        || !Files.isExecutable(Path.of("/bin/sh"))
        || !Files.isReadable(Path.of("/proc/self/stat"))) {
      throw new IOException("that takes a 64-bit Java, /bin/sh and /proc");
    }
    Jna.start();
    try {
      Libc libc = Native.load(Platform.C_LIBRARY_NAME, Libc.class);
      if (!adoptOrphans(libc, false)) {
        throw new IOException("this sandbox or emulator does not let Java adopt processes");
      }
      return (launch, stdout) -> start(libc, launch, stdout);
    } catch (LinkageError e) {
      throw new IOException("JNA cannot call the C library (" + e.getMessage() + ")", e);
    }
  }

  private static Child start(Libc libc, Launch launch, Redirect stdout) throws IOException {
    if (launch.program().isEmpty()) {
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

  private static boolean adoptOrphans(Libc libc, boolean adopt) {
    return libc.prctl(Libc.PR_SET_CHILD_SUBREAPER, adopt ? 1 : 0, 0, 0, 0) == 0;
  }

  /** Nothing follows its line until the gate opens, so the buffer takes none of the program's. */
  private static long readPid(BufferedReader stderr) throws IOException {
    // The loader or the shell may have warned of something first.
    StringBuilder text = new StringBuilder();
    for (String line; (line = stderr.readLine()) != null; ) {
      if (line.matches("gate \\d+")) {
        return Long.parseLong(line.substring("gate ".length()));
      }
      text.append(line).append('\n');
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
  public Process pipes() {
    return shell;
  }

  @Override
  public Exit await() throws IOException {
    int[] status = new int[1];
    OutputStream gate = shell.getOutputStream();
    gate.write('\n');
    // JNA links a function at its first call, which must not be timed.
    boolean dead = reap(program, status, Libc.WNOHANG);
    long start = System.nanoTime();
    if (!dead) {
      gate.flush();
      reap(program, status, 0);
    }
    double wallSeconds = (System.nanoTime() - start) / 1e9;

    int signal = status[0] & 0x7f;
    return signal == 0
        ? new Exit(Ending.EXITED, (status[0] >> 8) & 0xff, wallSeconds)
        : new Exit(Ending.KILLED, signal, wallSeconds);
  }

  @Override
  public Usage.Resources resources() {
    return used;
  }

  /** Whether the process has ended. If so, what it used is added to the account. */
  private boolean reap(ProcessHandle process, int[] status, int options) throws IOException {
    long[] rusage = new long[Libc.RUSAGE_LONGS];
    while (true) {
      try {
        if (libc.wait4((int) process.pid(), status, options, rusage) == 0) {
          return false;
        }
        used = used.plus(rusage[0] + rusage[1] / 1e6, rusage[2] + rusage[3] / 1e6, rusage[4] << 10);
        return true;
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
      reap(orphan, new int[1], Libc.WNOHANG);
    } catch (IOException ignored) {
      // Java has reaped it, which serves as well.
    }
  }
}
