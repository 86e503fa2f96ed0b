package mandelbrot.internal.verify;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Outcome.Ending;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;

/** Stands in for any program: it writes these two streams, and ends like this after 1.5 s. */
public record FakeProgram(InputStream stdout, String stderr, Ending ending, int status)
    implements Supervisor {
  static final Launch LAUNCH = Launch.of("./mine", Duration.ofSeconds(5));

  /** One that exits with 0. */
  public FakeProgram(String stdout, String stderr) {
    this(PbmStrings.stream(stdout), stderr, Ending.EXITED, 0);
  }

  @Override
  public Outcome run(Launch launch, OutputReader reader) throws IOException {
    reader.read(stdout);
    return new Outcome(ending, status, stderr, new Usage(1.5, null));
  }

  public Check check(int size) throws IOException {
    return PbmStrings.verifier().program(this, LAUNCH, size).check();
  }
}
