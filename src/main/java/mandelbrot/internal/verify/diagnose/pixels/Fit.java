package mandelbrot.internal.verify.diagnose.pixels;

import java.util.function.LongToIntFunction;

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
    static Score of(Algorithm algorithm, int size, PixelSample sample, long work) {
      LongToIntFunction escapes = algorithm.escapes(size);
      int tested = 0;
      int missed = 0;
      for (long done = 0; tested < sample.kept() && done < work; tested++) {
        long pixel = sample.get(tested);
        int escape = escapes.applyAsInt(pixel);
        missed += escape > algorithm.steps() == PixelSample.isBlack(pixel) ? 0 : 1;
        done += escape;
      }
      return new Score(sample.offered(), tested, missed);
    }

    double likelyMisses() {
      return missed == 0 ? 0 : (double) all * missed / tested;
    }
  }

  static Fit of(Algorithm algorithm, PixelComparison comparison, long work) {
    return new Fit(
        Score.of(algorithm, comparison.size, comparison.wrong, work),
        Score.of(algorithm, comparison.size, comparison.edges, work),
        Score.of(algorithm, comparison.size, comparison.rest, work));
  }

  boolean isExact() {
    return likelyMisses() == 0;
  }

  /** An estimate for the whole picture. */
  double likelyMisses() {
    return wrong.likelyMisses() + edges.likelyMisses() + rest.likelyMisses();
  }

  /** What an exact fit accounts for, claiming nothing about pixels that were not tested. */
  String coverage() {
    long tested = (long) wrong.tested + edges.tested + rest.tested;
    if (tested == wrong.all + edges.all + rest.all) {
      return "every pixel";
    }
    return wrong.tested == wrong.all
        ? "every wrong pixel, and for a sample of " + (tested - wrong.all) + " right ones"
        : "all of a sample of " + tested + " pixels";
  }
}
