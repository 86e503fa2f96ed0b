package mandelbrot.internal.compare.verdicts;

import java.util.List;
import mandelbrot.internal.compare.results.Estimate;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Timed;
import org.jspecify.annotations.Nullable;

/** An entry's times together with their race, which is what it takes to compare two. */
public record Timing(Race race, Timed timed) {
  /** With fewer pairs, the degrees of freedom that pairing gives up cost more than it gains. */
  private static final int FEWEST_PAIRS = 4;

  /** Of a row of those results. */
  public static Timing in(Results results, Timed timed) {
    return new Timing(results.raceOf(timed.entry()), timed);
  }

  /** How many times the other's figure this one's is, as a comparison that stands alone. */
  public Ratio over(Timing other, Metric metric) {
    return over(other, metric, 1, 1);
  }

  /**
   * The same as one of several.
   *
   * @param questions see {@link Looks#errorRate}
   * @param limit the highest p-value that counts
   */
  Ratio over(Timing other, Metric metric, int questions, double limit) {
    return Ratio.of(
        quotient(other, metric), driftSince(other, metric), errorRate(questions), limit);
  }

  double errorRate(int questions) {
    return Looks.errorRate(race, timed.runs().size(), questions);
  }

  /** Only runs of one race took turns, so only those are pairs. */
  Estimate quotient(Timing other, Metric metric) {
    List<Double> above = metric.runs(timed);
    List<Double> below = metric.runs(other.timed);
    if (!race.equals(other.race) || Math.min(above.size(), below.size()) < FEWEST_PAIRS) {
      return Estimate.of(above).over(Estimate.of(below));
    }
    return race.conditions().untilSettled()
        ? Estimate.byRounds(above, below)
        : Estimate.paired(above, below);
  }

  @Nullable Drift driftSince(Timing other, Metric metric) {
    return race.equals(other.race) ? null : Drift.between(other.race, race, metric).orElse(null);
  }

  boolean isAccepted() {
    return race.accepts(timed);
  }
}
