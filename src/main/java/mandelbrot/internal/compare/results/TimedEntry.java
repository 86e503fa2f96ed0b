package mandelbrot.internal.compare.results;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import mandelbrot.internal.process.Usage;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * An entry that was verified and then timed.
 *
 * @param digest the MD5 of its verified output
 * @param runs at least one, in the order of the rounds
 * @param firstSeconds the wall time of its very first run, which verified it and is not among the
 *     runs
 * @param profile the lines in which JMH's profilers told what they found
 * @param race tells merged results apart: only runs of the same race were interleaved, and can be
 *     paired
 * @param hasCpuOfEachRun false if each run has only the mean, as in files of earlier releases
 */
public record TimedEntry(
    Entry entry,
    String digest,
    List<Usage> runs,
    @Nullable Double firstSeconds,
    List<String> profile,
    int race,
    boolean hasCpuOfEachRun) {
  /** From the race that has just run. */
  public TimedEntry(
      Entry entry,
      String digest,
      List<Usage> runs,
      @Nullable Double firstSeconds,
      List<String> profile) {
    this(entry, digest, runs, firstSeconds, profile, 1, true);
  }

  /** What each run used; empty unless that is known for all of them. */
  public List<Usage.Resources> resources() {
    List<Usage.Resources> known =
        runs.stream().flatMap(run -> Stream.ofNullable(run.resources())).toList();
    return known.size() == runs.size() ? known : List.of();
  }

  /** The mean over the runs, as hyperfine gives processor times. */
  public @Nullable Double mean(ToDoubleFunction<Usage.Resources> resource) {
    return resources().isEmpty()
        ? null
        : StatUtils.mean(resources().stream().mapToDouble(resource).toArray());
  }

  /** The highest peak RSS of any run; null if that is not known. */
  public @Nullable Long peakRssBytes() {
    return resources().stream().map(Usage.Resources::peakRssBytes).max(Long::compare).orElse(null);
  }

  public double megapixelsPerSecond() {
    return (double) entry.size() * entry.size() / 1e6 / times().median();
  }

  /** How many times the other's figure this one's is. */
  public Ratio over(TimedEntry other, Metric metric) {
    return race == other.race
        ? Ratio.paired(metric.of(this), metric.of(other))
        : Ratio.of(metric.of(this), metric.of(other));
  }

  /** The wall times of its runs. */
  public Measurements times() {
    return new Measurements(runs.stream().map(Usage::wallSeconds).toList());
  }
}
