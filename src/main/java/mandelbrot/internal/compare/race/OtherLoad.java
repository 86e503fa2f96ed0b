package mandelbrot.internal.compare.race;

import java.util.Optional;
import mandelbrot.internal.compare.results.Results.Warning;
import mandelbrot.internal.machine.Cpus;

/** How much of the CPUs other processes take, since this object was created. */
final class OtherLoad {
  /** A desktop at rest takes a few percent. */
  private static final double BUSY_SHARE = 0.15;

  /** Linux measures CPU time by sampling, so less than this may be only sampling error. */
  private static final double BUSY_SECONDS = 0.3;

  private final Cpus cpus;
  private final double othersBefore;
  private final long start = System.nanoTime();

  OtherLoad(Cpus cpus) {
    this.cpus = cpus;
    othersBefore = cpus.secondsSpentOnOthers();
  }

  Optional<Warning> warning() {
    return warning((System.nanoTime() - start) / 1e9);
  }

  Optional<Warning> warning(double elapsedSeconds) {
    double seconds = cpus.secondsSpentOnOthers() - othersBefore;
    double share = Math.min(1, seconds / elapsedSeconds / cpus.allowed().size());
    return seconds >= BUSY_SECONDS && share >= BUSY_SHARE
        ? Optional.of(
            new Warning(
                "the machine was busy: other processes took "
                    + Math.round(100 * share)
                    + "% of its CPUs during the race",
                "Close them, and race again."))
        : Optional.empty();
  }
}
