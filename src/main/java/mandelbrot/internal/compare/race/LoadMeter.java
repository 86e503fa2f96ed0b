package mandelbrot.internal.compare.race;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleSupplier;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.machine.Cpus;

/** Measures how much of the CPUs other processes take, from when it is made. */
public final class LoadMeter {
  /** A desktop at rest takes a few percent. */
  private static final double BUSY_SHARE = 0.15;

  /** Linux measures CPU time by sampling, so less than this may be only sampling error. */
  private static final double BUSY_SECONDS = 0.3;

  private final Cpus cpus;
  private final DoubleSupplier clock;
  private final double othersBefore;
  private final double start;

  LoadMeter(Cpus cpus, DoubleSupplier clock) {
    this.cpus = cpus;
    this.clock = clock;
    othersBefore = cpus.secondsSpentOnOthers();
    start = clock.getAsDouble();
  }

  public static LoadMeter start() {
    return new LoadMeter(Cpus.HERE, () -> System.nanoTime() / 1e9);
  }

  /** If they have taken much so far. */
  Optional<Warning> warning() {
    return busyShare().stream()
        .mapToObj(share -> Warning.Kind.BUSY.of(Math.round(100 * share)))
        .findAny();
  }

  /** The share that they have taken so far, if it is much. */
  public OptionalDouble busyShare() {
    double elapsedSeconds = clock.getAsDouble() - start;
    double seconds = cpus.secondsSpentOnOthers() - othersBefore;
    double share = Math.min(1, seconds / elapsedSeconds / cpus.allowed().size());
    return seconds >= BUSY_SECONDS && share >= BUSY_SHARE
        ? OptionalDouble.of(share)
        : OptionalDouble.empty();
  }
}
