package mandelbrot.internal.compare.verdicts;

import mandelbrot.internal.compare.results.Metric;

/** An entry against its baseline: judged, or with the reason why it is not. */
public sealed interface Change permits Change.Judged, Change.Unjudged {
  /** The entry's name. */
  String name();

  Basis basis();

  Verdict verdict();

  /** A change that has a ratio. */
  record Judged(String name, Basis basis, Ratio ratio) implements Change {
    @Override
    public Verdict verdict() {
      if (ratio.clear()) {
        return ratio.value() > 1 ? Verdict.SLOWER : Verdict.FASTER;
      }
      return ratio.interval() == null ? Verdict.ONE_RUN : Verdict.UNCLEAR;
    }
  }

  /** The reference itself, or an entry that lacks the reference by which it is to be judged. */
  record Unjudged(String name, Basis basis, Verdict verdict) implements Change {}

  /**
   * What a change rests on.
   *
   * @param race which of the baseline's races, counted from the oldest; 0 if that is not known
   * @param date of that race; empty if it is not known
   * @param settings the former entry's, in words, where they differ
   * @param median of the former wall times
   * @param medianOfMetric of the former figures of the metric
   * @param own the entry's figures of the metric
   * @param divided the two whose quotient is the change: the same or near it, or multiples of the
   *     reference's
   */
  record Basis(
      int race,
      String date,
      String settings,
      double median,
      double medianOfMetric,
      Figures own,
      Figures divided) {}

  /** A figure in the baseline, and now. */
  record Figures(double before, double now) {
    public double quotient() {
      return now / before;
    }
  }

  /** What a change amounts to. Saved files hold these words, so they cannot change. */
  enum Verdict {
    SLOWER("slower"),
    FASTER("faster"),
    UNCLEAR("no clear difference"),
    ONE_RUN("one run gives no interval"),
    REFERENCE("reference"),
    NO_REFERENCE("the reference was not timed");

    public final String words;

    Verdict(String words) {
      this.words = words;
    }

    /** The words for a reader, who would not call memory slow. */
    public String wordsFor(Metric metric) {
      return switch (this) {
        case SLOWER -> metric.worse();
        case FASTER -> metric.better();
        default -> words;
      };
    }
  }
}
