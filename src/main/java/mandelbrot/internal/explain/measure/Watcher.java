package mandelbrot.internal.explain.measure;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.function.DoubleUnaryOperator;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A supervisor that notes when each program's first and last bytes arrive. */
final class Watcher implements Supervisor {
  private final Supervisor supervisor;
  private volatile Instant started = Instant.EPOCH;
  private volatile Instant firstByte = Instant.EPOCH;
  private volatile Instant lastByte = Instant.EPOCH;

  Watcher(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  @Override
  public Outcome run(Launch launch, @Nullable OutputReader reader) throws IOException {
    firstByte = Instant.EPOCH;
    Outcome outcome =
        supervisor.run(launch, reader == null ? null : stdout -> reader.read(watched(stdout)));
    started = outcome.started();
    return outcome;
  }

  private InputStream watched(InputStream stdout) {
    return new ProxyInputStream(stdout) {
      @Override
      protected void afterRead(int count) {
        if (count > 0) {
          lastByte = Instant.now();
          firstByte = firstByte.equals(Instant.EPOCH) ? lastByte : firstByte;
        }
      }
    };
  }

  Instant started() {
    return started;
  }

  Instant lastByte() {
    return lastByte;
  }

  /** The latest run, which cost that, and wrote that log if it was a JVM's. */
  Evidence.Run latest(Usage usage, @Nullable JvmLog log) {
    DoubleUnaryOperator within = seconds -> Math.max(0, Math.min(usage.wallSeconds(), seconds));
    return new Evidence.Run(
        usage,
        log == null ? 0 : within.applyAsDouble(between(started, log.main())),
        within.applyAsDouble(between(started, firstByte)),
        within.applyAsDouble(between(started, lastByte)),
        log == null ? 0 : log.pausedSeconds());
  }

  static double between(Instant from, Instant to) {
    return Duration.between(from, to).toNanos() / 1e9;
  }
}
