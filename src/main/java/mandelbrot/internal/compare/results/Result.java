package mandelbrot.internal.compare.results;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import mandelbrot.internal.process.Usage;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** What became of an entry: it was timed, or it failed. */
public sealed interface Result permits Result.Timed, Result.Failed {
  Entry entry();

  /**
   * An entry that gets no time and no rank.
   *
   * @param status "wrong output", "crashed", "timed out" and the like
   * @param diagnosis sentences that say why
   */
  record Failed(Entry entry, String status, List<String> diagnosis) implements Result {}

  /**
   * An entry that was verified and then timed.
   *
   * @param digest the MD5 of its verified output
   * @param runs at least one, in the order of the rounds
   * @param firstSeconds the wall time of its very first run, which verified it and is not among the
   *     runs
   * @param profile the lines in which JMH's profilers told what they found
   * @param allocatedBytes for one render, if the profiler gc told in this process; it is not saved
   * @param race tells merged results apart: only runs of the same race were interleaved, and can be
   *     paired
   * @param hasCpuOfEachRun false if each run has only the mean, as in files of release 1.0
   * @param rejected whether a gate has judged these times and not accepted them
   */
  record Timed(
      Entry entry,
      String digest,
      List<Usage> runs,
      @Nullable Double firstSeconds,
      List<String> profile,
      @Nullable Double allocatedBytes,
      int race,
      boolean hasCpuOfEachRun,
      boolean rejected)
      implements Result {
    /** With fewer pairs, the degrees of freedom that pairing gives up cost more than it gains. */
    private static final int FEWEST_PAIRS = 4;

    /** The same times, as an entry of merged results. */
    public Timed as(Entry merged, int mergedRace) {
      return new Timed(
          merged,
          digest,
          runs,
          firstSeconds,
          profile,
          allocatedBytes,
          mergedRace,
          hasCpuOfEachRun,
          rejected);
    }

    /** The wall times of its runs. */
    public List<Double> times() {
      return runs.stream().map(Usage::wallSeconds).toList();
    }

    /** Of the wall times. Exports have it, but nothing is ranked by it. */
    public double median() {
      return Metric.WALL.statistics(this).getPercentile(50);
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

    /**
     * Whether it used more CPU time than its {@code --cores} can give, beyond Linux's rounding. A
     * program can do that by setting its own affinity.
     */
    public boolean leftItsCores() {
      Double cpu = mean(Usage.Resources::cpuSeconds);
      return cpu != null
          && cpu > 1.05 * entry.place().cores() * Metric.WALL.statistics(this).getMean() + 0.005;
    }

    public double megapixelsPer(double seconds) {
      return (double) entry.size() * entry.size() / 1e6 / seconds;
    }

    /** How many times the other's figure this one's is. */
    public Estimate over(Timed other, Metric metric) {
      return race == other.race && Math.min(runs.size(), other.runs.size()) >= FEWEST_PAIRS
          ? Estimate.paired(metric.runs(this), metric.runs(other))
          : Estimate.of(metric.runs(this)).over(Estimate.of(metric.runs(other)));
    }
  }
}
