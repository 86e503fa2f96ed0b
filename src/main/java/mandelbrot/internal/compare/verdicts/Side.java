package mandelbrot.internal.compare.verdicts;

import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Estimate;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Change.Judged;
import mandelbrot.internal.compare.verdicts.Change.Unjudged;
import org.jspecify.annotations.Nullable;

/**
 * One side of a change: an entry's times, and those of the reference in the same race.
 *
 * @param number its race's place in a history, counted from 1; 0 if it is in none
 * @param reference null if none is asked for, or that race did not time it
 */
public record Side(int number, Timing timing, @Nullable Timed reference) {
  Entry entry() {
    return timing.timed().entry();
  }

  /**
   * This side against a former one.
   *
   * @param relative whether each side is first divided by its reference
   * @param questions see {@link Looks#errorRate}
   */
  Change since(Side former, boolean relative, Metric metric, int questions) {
    String name = entry().name();
    Change.Figures own =
        new Change.Figures(metric.value(former.timing.timed()), metric.value(timing.timed()));
    if (!relative) {
      Ratio ratio = timing.over(former.timing, metric, questions, 1);
      boolean byRounds =
          timing.race().conditions().untilSettled() && timing.race().equals(former.timing.race());
      Change.Figures divided =
          byRounds ? new Change.Figures(own.now() / ratio.value(), own.now()) : own;
      return new Judged(name, former.basis(this, own, divided, metric), ratio);
    }
    if (reference == null || former.reference == null || reference.equals(timing.timed())) {
      Change.Verdict why =
          timing.timed().equals(reference) ? Change.Verdict.REFERENCE : Change.Verdict.NO_REFERENCE;
      return new Unjudged(name, former.basis(this, own, own, metric), why);
    }
    Estimate before = former.multipleOf(former.reference, metric);
    Estimate now = multipleOf(reference, metric);
    return new Judged(
        name,
        former.basis(this, own, new Change.Figures(before.value(), now.value()), metric),
        Ratio.of(
            now.over(before),
            timing.driftSince(former.timing, metric),
            timing.errorRate(questions),
            1));
  }

  private Estimate multipleOf(Timed other, Metric metric) {
    return timing.quotient(new Timing(timing.race(), other), metric);
  }

  private Change.Basis basis(Side now, Change.Figures own, Change.Figures divided, Metric metric) {
    return new Change.Basis(
        number,
        timing.race().conditions().date(),
        Matches.otherSettings(entry().key(), now.entry().key()),
        timing.timed().median(),
        metric.statistics(timing.timed()).getPercentile(50),
        own,
        divided);
  }
}
