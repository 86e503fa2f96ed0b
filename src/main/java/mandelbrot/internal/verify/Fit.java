package mandelbrot.internal.verify;

import java.util.function.LongToIntFunction;

/** How well a method reproduces the pixels that were sampled from an output. */
record Fit(Score wrong, Score edges, Score rest) {
  // The work spent on each sample, in steps. The second is a quarter of a second's worth, and
  // enough for a million pixels.
  static final long QUICK = 50_000;
  static final long THOROUGH = 60_000_000;

  /** Of {@code all} pixels of one kind, some were tested, and some of those came out otherwise. */
  record Score(long all, int tested, int missed) {
    double likelyMisses() {
      return missed == 0 ? 0 : (double) all * missed / tested;
    }
  }

  static Fit of(Method method, Evidence evidence, long work) {
    LongToIntFunction escapes = method.escapes(evidence.size);
    return new Fit(
        score(evidence.wrong, escapes, method.steps(), work),
        score(evidence.edges, escapes, method.steps(), work),
        score(evidence.rest, escapes, method.steps(), work));
  }

  private static Score score(Sample sample, LongToIntFunction escapes, int steps, long work) {
    int tested = 0;
    int missed = 0;
    for (long done = 0; tested < sample.kept() && done < work; tested++) {
      long pixel = sample.get(tested);
      int escape = escapes.applyAsInt(pixel);
      missed += escape > steps == Sample.isBlack(pixel) ? 0 : 1;
      done += escape;
    }
    return new Score(sample.offered(), tested, missed);
  }

  boolean isExact() {
    return missed() == 0;
  }

  /** An estimate for the whole picture. */
  double likelyMisses() {
    return wrong.likelyMisses() + edges.likelyMisses() + rest.likelyMisses();
  }

  /**
   * Whether it holds though something else is wrong too: it explains most of the wrong pixels, too
   * many for chance, and next to nothing that it predicts has failed to happen.
   */
  boolean explainsMost() {
    double explained = wrong.all - wrong.likelyMisses();
    double unfulfilled = edges.likelyMisses() + rest.likelyMisses();
    return explained >= 12
        && explained >= 4 * wrong.likelyMisses()
        && explained >= 50 * unfulfilled;
  }

  /** What it accounts for, claiming nothing about pixels that were not tested. */
  String coverage() {
    long tested = (long) wrong.tested + edges.tested + rest.tested;
    if (tested == wrong.all + edges.all + rest.all) {
      return isExact() ? "every pixel" : "all but " + Words.count(missed(), "pixel");
    }
    if (isExact() && wrong.tested == wrong.all) {
      return "every wrong pixel, and for a sample of " + (tested - wrong.all) + " right ones";
    }
    return (isExact() ? "all" : "all but " + missed()) + " of a sample of " + tested + " pixels";
  }

  private int missed() {
    return wrong.missed + edges.missed + rest.missed;
  }
}
