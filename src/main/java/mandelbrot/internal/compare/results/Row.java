package mandelbrot.internal.compare.results;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.verify.Check;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** What became of an entry: it was timed, or it failed. */
public sealed interface Row permits Row.Timed, Row.Failed {
  Entry entry();

  /** The same under another name. */
  Row as(Entry renamed);

  /** Those rows that were timed, or those that failed. */
  static <T extends Row> List<T> only(Class<T> kind, List<Row> rows) {
    return rows.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /**
   * An entry that gets no time and no rank.
   *
   * @param status "wrong output", "crashed", "timed out" and the like
   * @param diagnosis sentences that say why
   */
  record Failed(Entry entry, String status, List<String> diagnosis) implements Row {
    @Override
    public Failed as(Entry renamed) {
      return new Failed(renamed, status, diagnosis);
    }

    /** Whether it ran, and wrote something else than the picture. */
    public boolean isWrong() {
      return status.equals(Check.WRONG_OUTPUT);
    }
  }

  /**
   * An entry that was verified and then timed.
   *
   * @param digest the MD5 of its verified output
   * @param runs at least one, in the order of the rounds
   * @param firstSeconds the wall time of its very first run, which verified it and is not among the
   *     runs
   * @param profile the lines in which JMH's profilers told what they found
   * @param hasCpuOfEachRun false if only the mean is known, which each run then has
   */
  record Timed(
      Entry entry,
      String digest,
      List<Usage> runs,
      @Nullable Double firstSeconds,
      List<String> profile,
      boolean hasCpuOfEachRun)
      implements Row {
    @Override
    public Timed as(Entry renamed) {
      return new Timed(renamed, digest, runs, firstSeconds, profile, hasCpuOfEachRun);
    }

    public ProfilerFindings findings() {
      return new ProfilerFindings(profile);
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
  }
}
