package mandelbrot.internal.compare.results;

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
  public boolean isKnownFor(TimedEntry timed) {
    return this == WALL
        || (!timed.resources().isEmpty() && (this == MEMORY || timed.hasCpuOfEachRun()));
  }

  /** In seconds, or for memory in MiB. */
  public Measurements of(TimedEntry timed) {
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
