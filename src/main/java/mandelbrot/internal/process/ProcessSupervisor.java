package mandelbrot.internal.process;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import mandelbrot.internal.process.Outcome.Ending;
import org.jspecify.annotations.Nullable;

/**
 * Runs real programs, and ends them when the JVM is told to end.
 *
 * <p>On Ctrl-C or SIGTERM the running program is killed and {@link #run} throws. The JVM then stays
 * until {@link #close}, so a caller should report what it has before closing. Only one program may
 * run at a time in a JVM, and nothing else may start a process meanwhile.
 */
public final class ProcessSupervisor implements Supervisor, AutoCloseable {
  // A terminal sends Ctrl-C to the program too, which may die of it before our hook has started.
  // So a failure is believed only after a pause, and a longer one if it looks like that signal.
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);
  private static final Duration PAUSE_AFTER_SIGNAL = Duration.ofSeconds(1);

  /** SIGHUP, SIGINT and SIGTERM, on which a JVM runs its shutdown hooks. */
  private static final Set<Integer> ENDING_THE_JVM = Set.of(1, 2, 15);

  private static final Child.Starter PORTABLE = PortableChild::new;

  private final Child.Starter starter;
  private final Thread hook;
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private @Nullable Execution latest;

  /** For a caller that needs only wall times, of programs that leave nothing behind. */
  public ProcessSupervisor(Duration grace) {
    this(grace, warning -> {});
  }

  /**
   * After a signal, the JVM waits at most {@code grace} for {@link #close}.
   *
   * @param warnings is told what cannot be measured if Linux's own calls cannot be used
   */
  public ProcessSupervisor(Duration grace, Consumer<String> warnings) {
    this(grace, bestStarter(warnings));
  }

  ProcessSupervisor(Duration grace, Child.Starter starter) {
    this.starter = starter;
    hook =
        new Thread(
            () -> {
              cancelled.countDown();
              stopLatest();
              await(closed, grace);
            },
            "end programs");
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException alreadyShuttingDown) {
      cancelled.countDown();
    }
  }

  private static Child.Starter bestStarter(Consumer<String> warnings) {
    if (System.getProperty("os.name", "").equals("Linux")) {
      try {
        return LinuxChild.starter();
      } catch (IOException e) {
        warnings.accept(
            "CPU time and memory are not measured, and a program's daemons are not ended, because "
                + e.getMessage());
      }
    }
    return PORTABLE;
  }

  @Override
  public Outcome run(Launch launch, @Nullable OutputReader reader) throws IOException {
    Locales.refuseIfUnspellable(launch);
    Execution execution;
    try {
      execution = start(launch, reader);
    } catch (IOException e) {
      throwIfCancelledWithin(PAUSE_AFTER_FAILURE);
      return Outcome.ifNotExecutable(launch).orElseThrow(() -> e);
    }
    try {
      Outcome outcome = execution.finish();
      throwIfCancelledWithin(pauseAfter(outcome));
      return outcome;
    } catch (IOException | RuntimeException e) {
      throwIfCancelledWithin(PAUSE_AFTER_FAILURE);
      throw e;
    }
  }

  // Shares a lock with stopLatest, so that no program starts unseen by it.
  private synchronized Execution start(Launch launch, @Nullable OutputReader reader)
      throws IOException {
    throwIfCancelledWithin(Duration.ZERO);
    if (closed.getCount() == 0) {
      throw new IllegalStateException("the supervisor is closed");
    }
    latest = Execution.start(starter, launch, reader);
    return latest;
  }

  private static Duration pauseAfter(Outcome outcome) {
    boolean exitedBadly = outcome.ending() == Ending.EXITED && outcome.status() != 0;
    if (!exitedBadly && outcome.ending() != Ending.KILLED) {
      return Duration.ZERO;
    }
    return ENDING_THE_JVM.contains(outcome.signal()) ? PAUSE_AFTER_SIGNAL : PAUSE_AFTER_FAILURE;
  }

  private void throwIfCancelledWithin(Duration time) {
    await(cancelled, time);
    if (cancelled.getCount() == 0) {
      throw new CancellationException("interrupted");
    }
  }

  private static void await(CountDownLatch latch, Duration time) {
    try {
      latch.await(NANOSECONDS.convert(time), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Whether it can confine a program to some CPUs, and measure its CPU time and memory. */
  public boolean hasLinuxCalls() {
    return !starter.equals(PORTABLE);
  }

  private synchronized void stopLatest() {
    if (latest != null) {
      latest.stop();
    }
  }

  /** Ends a program that still runs, and lets a JVM that is shutting down go. */
  @Override
  public void close() {
    stopLatest();
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException ignored) {
      // The hook is running, and has just been released.
    }
  }
}
