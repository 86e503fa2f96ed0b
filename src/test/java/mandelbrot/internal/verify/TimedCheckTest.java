package mandelbrot.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import mandelbrot.Contract;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.Source;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TimedCheckTest {
  /** Several reads' worth. */
  private static final int SIZE = 1001;

  private static final byte[] RIGHT = Contract.reference(SIZE);

  private final Verifier verifier = new Verifier(Digests.bundled(), Source.all());
  private final Launch launch = Launch.of("program", Duration.ZERO);

  private static Supervisor writing(InputStream output) {
    return (launch, reader) -> {
      reader.read(output);
      return new Outcome(Outcome.Ending.EXITED, 0, "", new Usage(1.5, null));
    };
  }

  private TimedCheck timed(InputStream output) throws IOException {
    return TimedCheck.of(verifier, writing(output), launch, SIZE, warning -> {});
  }

  @Test
  void theRightPicturePassesWithItsTime() throws IOException {
    TimedCheck run = timed(new ByteArrayInputStream(RIGHT));
    assertThat(run.check().passed()).isTrue();
    assertThat(run.usage().wallSeconds()).isEqualTo(1.5);
  }

  @Test
  void aWrongOneGetsTheDiagnosisThatVerifyGives() throws IOException {
    byte[] flipped = RIGHT.clone();
    flipped[100_000] ^= 1;
    for (int length : new int[] {0, 70_000, RIGHT.length}) {
      Check expected =
          verifier.program(writing(new ByteArrayInputStream(flipped, 0, length)), launch, SIZE);
      Check actual = timed(new ByteArrayInputStream(flipped, 0, length)).check();
      assertThat(actual.passed()).isFalse();
      assertThat(actual.diagnosis()).isEqualTo(expected.diagnosis());
    }
  }

  @Test
  @Timeout(60)
  void endlessOutputAfterTheRightPictureIsRefused() throws IOException {
    InputStream endless = new InfiniteCircularInputStream(new byte[] {'y'});
    Check check = timed(new SequenceInputStream(new ByteArrayInputStream(RIGHT), endless)).check();
    assertThat(check.status()).isEqualTo("wrong output");
  }
}
