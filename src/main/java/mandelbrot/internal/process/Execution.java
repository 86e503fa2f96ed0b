package mandelbrot.internal.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import mandelbrot.internal.process.Child.Exit;
import mandelbrot.internal.process.Outcome.Ending;
import mandelbrot.internal.process.Supervisor.OutputReader;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of one program. Four things can end it: the program's exit, the timeout, a flood on
 * standard error, and the reader leaving early. The first of them becomes the {@link Ending}, and a
 * supervising thread then cleans up.
 */
final class Execution {
  private static final int SECONDS_TO_DIE = 5;
  private static final long FLOOD_BYTES = (Outcome.STDERR_LIMIT_MEGABYTES << 20) + 1;
  private static final int POLL_MILLIS = 20;

  /** For a second after the program's end, the reader may wait for more. */
  private static final int LATE_POLLS = 1000 / POLL_MILLIS;

  /** One each to supervise, to await the exit, and to read stdout and stderr. */
  private static final int THREADS = 4;

  private final ExecutorService threads;
  private final CompletableFuture<Ending> firstEnding = new CompletableFuture<>();
  private final CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();
  private final StdoutPipe stdout;
  private final OutputTail stderr = new OutputTail();
  private final Child child;
  private final Future<Boolean> reading;
  private final Future<Exit> supervised;
  private volatile boolean flooded;

  private Execution(
      ExecutorService threads, Child child, Launch launch, @Nullable OutputReader reader) {
    this.threads = threads;
    this.child = child;
    stdout = new StdoutPipe(child.pipes().getInputStream());
    reading = threads.submit(() -> reader == null || feed(reader));
    supervised = threads.submit(() -> supervise(launch));
  }

  /** Lets the program run. The caller must go on to {@link #finish}. */
  static Execution start(Child.Starter starter, Launch launch, @Nullable OutputReader reader)
      throws IOException {
    ThreadPoolExecutor threads =
        new ThreadPoolExecutor(
            THREADS, THREADS, 0, SECONDS, new LinkedBlockingQueue<>(), Execution::daemon);
    try {
      // Start the threads first: if one failed to start later, nothing could end the program.
      threads.prestartAllCoreThreads();
      Child child = starter.start(launch, reader == null ? Redirect.DISCARD : Redirect.PIPE);
      return new Execution(threads, child, launch, reader);
    } catch (IOException | OutOfMemoryError e) {
      threads.shutdownNow();
      String noThread = "cannot start a thread to watch a program; " + Child.LIMIT_HINT;
      throw e instanceof IOException io ? io : new IOException(noThread, e);
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "program");
    thread.setDaemon(true);
    return thread;
  }

  private Exit supervise(Launch launch)
      throws ExecutionException, InterruptedException, IOException {
    Future<?> drained = threads.submit(() -> drainStderr(launch.stderrCopy()));
    Future<Exit> exited = threads.submit(this::awaitExit);
    Exit exit;
    try {
      if (awaitFirstEnding(launch.timeout()) != Ending.EXITED) {
        child.kill();
      }
      exit = exited.get(SECONDS_TO_DIE, SECONDS);
    } catch (TimeoutException e) {
      throw new IOException("the program could not be killed and is still running", e);
    } finally {
      cleanUp();
    }
    try {
      drained.get(1, SECONDS);
    } catch (TimeoutException ignored) {
      // A process out of our reach holds the pipe; the program's own output has been read.
    }
    return exit;
  }

  private Ending awaitFirstEnding(Duration timeout)
      throws ExecutionException, InterruptedException {
    try {
      return firstEnding.get(NANOSECONDS.convert(timeout), NANOSECONDS);
    } catch (TimeoutException e) {
      firstEnding.complete(Ending.TIMED_OUT);
      return firstEnding.get();
    }
  }

  private void cleanUp() throws InterruptedException {
    try {
      child.killOrphans();
    } finally {
      stdout.programEnded();
      cleanedUp.complete(true);
    }
  }

  private Exit awaitExit() throws IOException, InterruptedException {
    try {
      return child.await();
    } finally {
      firstEnding.complete(Ending.EXITED);
    }
  }

  private void drainStderr(@Nullable OutputStream copy) {
    try (InputStream pipe = child.pipes().getErrorStream()) {
      InputStream in = copy == null ? pipe : new TeeInputStream(pipe, copy);
      flooded = IOUtils.copyLarge(in, stderr, 0, FLOOD_BYTES) == FLOOD_BYTES;
      if (flooded) {
        firstEnding.complete(Ending.FLOODED_STDERR);
      }
    } catch (IOException ignored) {
      // The tail only adds to an explanation, so what was read of it will do.
    }
  }

  /** Whether the reader read to the end. One that leaves sooner, or throws, stops the program. */
  private boolean feed(OutputReader reader) throws IOException {
    boolean readAll = false;
    try {
      reader.read(stdout);
      readAll = stdout.wasReadToEnd();
      return readAll;
    } finally {
      if (!readAll) {
        stop();
      }
      stdout.close();
    }
  }

  private boolean awaitReader() throws ExecutionException, InterruptedException {
    int waits = 0;
    while (true) {
      try {
        return reading.get(POLL_MILLIS, MILLISECONDS);
      } catch (TimeoutException e) {
        if (stdout.isWaiting() && ++waits >= LATE_POLLS && stdout.abandon()) {
          return true;
        }
      }
    }
  }

  /** Ends the program, if it still runs, and returns when its processes are gone. */
  void stop() {
    firstEnding.complete(Ending.STOPPED_BY_READER);
    cleanedUp.join();
  }

  /** Waits for the end of the program and of its reader. */
  Outcome finish() throws IOException {
    try {
      Exit exit = supervised.get();
      return outcome(exit, !awaitReader());
    } catch (ExecutionException e) {
      Throwable cause = e;
      while (cause instanceof ExecutionException && cause.getCause() != null) {
        cause = cause.getCause();
      }
      if (cause instanceof RuntimeException bug) {
        throw bug;
      }
      throw cause instanceof IOException io ? io : new IOException(cause.toString(), cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for a program");
    } finally {
      stop();
      threads.shutdownNow();
    }
  }

  private Outcome outcome(Exit exit, boolean readerLeft) {
    Ending ending = firstEnding.join();
    if (ending == Ending.EXITED) {
      // The ending must not depend on whether the program got its last bytes into a pipe in time.
      ending =
          flooded ? Ending.FLOODED_STDERR : readerLeft ? Ending.STOPPED_BY_READER : exit.ending();
    }
    Usage usage = new Usage(exit.wallSeconds(), child.resources());
    return new Outcome(ending, exit.status(), stderr.text(), usage, exit.started());
  }
}
