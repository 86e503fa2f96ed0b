package mandelbrot.internal.compare.results;

import mandelbrot.internal.compare.results.Result.Timed;

/** The figure by which entries are ranked, charted and gated. */
public enum Metric {
  WALL("time"),
  CPU("CPU time"),
  MEMORY("peak memory");

  private final String noun;

  Metric(String noun) {
    this.noun = noun;
  }

  /** What a sentence calls it. */
  public String noun() {
    return noun;
  }

  /** Whether this metric was recorded for each of the entry's runs. */
  public boolean isKnownFor(Timed timed) {
    return this == WALL
        || (!timed.resources().isEmpty() && (this == MEMORY || timed.hasCpuOfEachRun()));
  }

  /** In seconds, or for memory in MiB. */
  public Measurements of(Timed timed) {
    // Linux may count no time at all for a very short run, and a ratio needs more than zero.
    return this == WALL
        ? timed.times()
        : new Measurements(
            timed.resources().stream()
                .map(
                    used ->
                        Math.max(
                            1e-6,
                            this == CPU
                                ? used.cpuSeconds()
                                : used.peakRssBytes() / (double) (1 << 20)))
                .toList());
  }

  /** The figure by which that entry is ranked. */
  public double value(Timed timed) {
    return Estimate.of(of(timed)).value();
  }

  public Figure figure(double value) {
    return this == MEMORY ? Figure.mebibytes(value) : Figure.seconds(value);
  }

  /** A word about speed, or its counterpart for memory. */
  public String word(String ofSpeed) {
    return this != MEMORY
        ? ofSpeed
        : ofSpeed
            .replace("slower", "larger")
            .replace("faster", "smaller")
            .replace("fastest", "smallest");
  }
}
