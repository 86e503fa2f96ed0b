package mandelbrot.internal.verify.diagnose.pixels;

import java.util.function.LongToIntFunction;
import mandelbrot.internal.verify.diagnose.wording.Phrases;

/** How well an algorithm reproduces the pixels that were sampled from an output. */
record Fit(Score wrong, Score edges, Score rest) {
  // How many steps of the loop may be spent on each sample. THOROUGH takes about a quarter of a
  // second, and is enough for a million pixels.
  static final long QUICK = 50_000;
  static final long THOROUGH = 60_000_000;

  /**
   * Of {@code all} pixels of one kind, {@code tested} were computed, and {@code missed} of those
   * differ from the output.
   */
  record Score(long all, int tested, int missed) {
    double likelyMisses() {
      return missed == 0 ? 0 : (double) all * missed / tested;
    }
  }

  static Fit of(Algorithm algorithm, PixelComparison comparison, long work) {
    LongToIntFunction escapes = algorithm.escapes(comparison.size);
    return new Fit(
        score(comparison.wrong, escapes, algorithm.steps(), work),
        score(comparison.edges, escapes, algorithm.steps(), work),
        score(comparison.rest, escapes, algorithm.steps(), work));
  }

  private static Score score(PixelSample sample, LongToIntFunction escapes, int steps, long work) {
    int tested = 0;
    int missed = 0;
    for (long done = 0; tested < sample.kept() && done < work; tested++) {
      long pixel = sample.get(tested);
      int escape = escapes.applyAsInt(pixel);
      missed += escape > steps == PixelSample.isBlack(pixel) ? 0 : 1;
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
      return isExact() ? "every pixel" : "all but " + Phrases.count(missed(), "pixel");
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
