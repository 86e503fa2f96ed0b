package mandelbrot.internal.compare.race.jmh;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import mandelbrot.internal.compare.programs.EntryFailure;
import mandelbrot.internal.contract.Pbm;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One call of a Java program's {@code main}, for JMH. The output of every call is checked. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class MainBenchmark {
  /** For {@link StdoutFile}. */
  static final List<String> FLAGS = List.of("--add-opens=java.base/java.io=ALL-UNNAMED");

  private final JmhJob job = JmhJob.in(System.getenv());
  private StdoutFile stdout;
  private LoadedProgram program;
  private Optional<Throwable> thrown = Optional.empty();
  private long calls;
  private long rightChecksum = -1;

  /** Not timed. */
  @Setup
  public void open() throws IOException, InterruptedException, ReflectiveOperationException {
    stdout = new StdoutFile(Pbm.fileBytes(job.size()));
    program = load();
    Settling.warmUp(
        () -> {
          long start = System.nanoTime();
          callMain();
          long nanos = System.nanoTime() - start;
          check();
          return nanos;
        },
        System::nanoTime);
  }

  private LoadedProgram load() throws IOException, ReflectiveOperationException {
    return new LoadedProgram(requireNonNull(job.subject().classPath()), job.subject().name());
  }

  /** Timed. */
  @Benchmark
  public void callMain() throws InterruptedException {
    thrown = program.run(job.size());
  }

  /** Not timed. Takes the MD5 only when the cheaper CRC changes, to keep MD5 out of profiles. */
  @TearDown(Level.Invocation)
  public void check() throws IOException {
    calls++;
    long checksum = stdout.checksum();
    if (thrown.isPresent()) {
      throw failure("threw " + thrown.get());
    }
    if (checksum != rightChecksum && !stdout.digest().equals(job.digest())) {
      throw failure(stdout.isEmpty() ? "wrote nothing" : "wrote a wrong picture");
    }
    rightChecksum = checksum;
    stdout.clear();
  }

  private EntryFailure failure(String what) {
    return calls == 1
        ? new EntryFailure(
            "cannot run under JMH",
            List.of(
                "In JMH's JVM main " + what + ".",
                "It must write to System.out or FileDescriptor.out, and not open /dev/stdout by"
                    + " name."))
        : cannotRunTwice(
            "call %s %s. It keeps static state, or its threads have a race."
                .formatted(calls, what));
  }

  /** For a program that is right in a JVM of its own. {@code because} ends a sentence. */
  static EntryFailure cannotRunTwice(String because) {
    return new EntryFailure(
        "cannot run twice",
        List.of("JMH calls main many times in one JVM, but " + because, "Time it without --jmh."));
  }

  /**
   * Not timed. A program that keeps its picture from the first call is right every time, without
   * doing the work. A call with another size exposes such a program.
   */
  @TearDown
  public void checkForLeftovers()
      throws IOException, InterruptedException, ReflectiveOperationException {
    int size = job.size() > 64 ? 64 : 128;
    stdout.clear();
    boolean takesThatSize = load().run(size).isEmpty();
    long fresh = stdout.checksum();
    stdout.clear();
    if (takesThatSize && (program.run(size).isPresent() || stdout.checksum() != fresh)) {
      throw cannotRunTwice(
          "it keeps static state: at N=" + size + " it no longer writes what a fresh copy does.");
    }
  }
}
