package mandelbrot.internal.compare.results;

import java.util.List;
import mandelbrot.internal.compare.results.Row.Timed;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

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

  /** Each run's figure, in seconds or for memory in MiB. */
  public List<Double> runs(Timed timed) {
    if (this == WALL) {
      return timed.times();
    }
    // Linux may count no time at all for a very short run, and a ratio needs more than zero.
    return timed.resources().stream()
        .map(used -> this == CPU ? used.cpuSeconds() : used.peakRssBytes() / (double) (1 << 20))
        .map(value -> Math.max(1e-6, value))
        .toList();
  }

  /** The mean, the median, the extremes and more, of the runs. */
  public DescriptiveStatistics statistics(Timed timed) {
    return new DescriptiveStatistics(runs(timed).stream().mapToDouble(run -> run).toArray());
  }

  /** The standard deviation as a share of the entry's figure; 0 for a single run. */
  public double spread(Timed timed) {
    return statistics(timed).getStandardDeviation() / value(timed);
  }

  /** The figure by which that entry is ranked. */
  public double value(Timed timed) {
    return Estimate.of(runs(timed)).value();
  }

  public Figure figure(double value) {
    return this == MEMORY ? Figure.mebibytes(value) : Figure.seconds(value);
  }

  /** What an entry with a higher figure is. */
  public String worse() {
    return this == MEMORY ? "larger" : "slower";
  }

  public String better() {
    return this == MEMORY ? "smaller" : "faster";
  }

  public String best() {
    return this == MEMORY ? "smallest" : "fastest";
  }
}
