package mandelbrot.internal.process;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import mandelbrot.internal.process.Child.Exit;
import mandelbrot.internal.process.Outcome.Ending;
import mandelbrot.internal.process.Supervisor.OutputReader;
import org.jspecify.annotations.Nullable;

/**
 * One run of one program. The program's exit, the timeout, a flood and the reader race to end it;
 * the first names the ending, and a supervising thread then cleans up, whichever it was.
 */
final class Run {
  private static final int SECONDS_TO_DIE = 5;

  private final ExecutorService threads = Executors.newCachedThreadPool(Run::daemon);
  private final CompletableFuture<Ending> firstEnding = new CompletableFuture<>();
  private final CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();
  private final StdoutRelay stdout = new StdoutRelay();
  private final StderrTail stderr = new StderrTail();
  private final Child child;
  private final Future<Exit> supervised;

  /** Lets the child run. The caller must go on to {@link #finish}. */
  Run(Child child, Duration timeout) {
    this.child = child;
    supervised = threads.submit(() -> supervise(timeout));
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "program");
    thread.setDaemon(true);
    return thread;
  }

  private Exit supervise(Duration timeout)
      throws ExecutionException, InterruptedException, IOException {
    Future<?> drained = threads.submit(this::drainStderr);
    Future<Exit> exited = threads.submit(this::awaitExit);
    Exit exit;
    try {
      if (awaitFirstEnding(timeout) != Ending.EXITED) {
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
      // A process out of our reach holds the pipe; the program's own words have been read.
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
      child.sweep();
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

  private void drainStderr() {
    try (InputStream pipe = child.stderr()) {
      stderr.drain(pipe);
      if (stderr.isFlooded()) {
        firstEnding.complete(Ending.FLOODED_STDERR);
      }
    } catch (IOException ignored) {
      // The tail only adds to an explanation, so what was read of it will do.
    }
  }

  private void pumpStdout() {
    try {
      stdout.pump(child.stdout());
    } catch (InterruptedException ignored) {
      // The reader has left.
    }
  }

  /** Ends the program, if it still runs, and returns when its processes are gone. */
  void stop() {
    firstEnding.complete(Ending.STOPPED_BY_READER);
    cleanedUp.join();
  }

  /** Feeds the reader on this thread and waits for the end. */
  Outcome finish(@Nullable OutputReader reader) throws IOException {
    try {
      boolean readerLeft = false;
      if (reader != null) {
        threads.execute(this::pumpStdout);
        reader.read(stdout);
        readerLeft = !stdout.wasReadToEnd();
      }
      if (readerLeft) {
        stop();
      }
      return outcome(supervised.get(), readerLeft);
    } catch (ExecutionException e) {
      Throwable cause = e;
      while (cause instanceof ExecutionException && cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new IOException(cause.getMessage(), cause);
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
      if (stderr.isFlooded()) {
        ending = Ending.FLOODED_STDERR;
      } else {
        ending = readerLeft ? Ending.STOPPED_BY_READER : exit.ending();
      }
    }
    return new Outcome(ending, exit.status(), stderr.text(), exit.usage());
  }
}
