package mandelbrot.internal.verify;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.function.Consumer;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Supervisor.OutputReader;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.verify.capture.Spool;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one run of a program, and what the run cost.
 *
 * <p>MD5 would take a core from the program, and is slower than the fastest programs write. So
 * while the clock runs the output only goes into a {@link Spool}, and it is judged afterwards.
 */
public record TimedCheck(Check check, Usage usage) {
  /** Runs the program once. {@code warnings} is told if the time had to include the hashing. */
  public static TimedCheck of(
      Verifier verifier, Supervisor supervisor, Launch launch, int size, Consumer<String> warnings)
      throws IOException {
    DeferringSupervisor deferring =
        new DeferringSupervisor(supervisor, Pbm.fileBytes(size), warnings);
    Check check = verifier.program(deferring, launch, size);
    return new TimedCheck(check, deferring.usage);
  }

  /** Gives a reader the program's output only once the program has ended. */
  private static final class DeferringSupervisor implements Supervisor {
    /** What a pipe holds on Linux. */
    private final byte[] buffer = new byte[Spool.BUFFER];

    private final Path directory = Path.of(System.getProperty("java.io.tmpdir"));
    private final Supervisor supervisor;
    private final long rightLength;
    private final Consumer<String> warnings;
    private boolean readAtOnce;
    private Usage usage = new Usage(0, null);

    DeferringSupervisor(Supervisor supervisor, long rightLength, Consumer<String> warnings) {
      this.supervisor = supervisor;
      this.rightLength = rightLength;
      this.warnings = warnings;
    }

    @Override
    public Outcome run(Launch launch, @Nullable OutputReader reader) throws IOException {
      OutputReader judge = requireNonNull(reader);
      try (Spool spool = new Spool(directory)) {
        Outcome outcome =
            supervisor.run(
                launch,
                stdout -> {
                  readAtOnce = !copy(stdout, spool);
                  if (readAtOnce) {
                    judge.read(new SequenceInputStream(spool.replay(), stdout));
                  }
                });
        if (!readAtOnce) {
          judge.read(spool.replay());
        }
        usage = outcome.usage();
        return outcome;
      }
    }

    /**
     * Whether the whole output is in the spool. One that is too long is wrong, and may be endless.
     */
    private boolean copy(InputStream stdout, Spool spool) throws IOException {
      long length = 0;
      for (int count; length <= rightLength && (count = stdout.read(buffer)) >= 0; ) {
        length += count;
        try {
          spool.write(buffer, 0, count);
        } catch (IOException e) {
          warnings.accept(
              "times include hashing the output, because no copy of it can be kept in %s: %s"
                  .formatted(directory, FileErrors.cause(e)));
          return false;
        }
      }
      return length <= rightLength;
    }
  }
}
