package mandelbrot.internal.verify;

import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.Mistake.Guess;

/**
 * Reads the number of steps off a picture. A white pixel has escaped within that number and a black
 * one has not, so following each orbit once tells how many pixels speak against every number.
 *
 * @param fewest the first of the numbers against which the fewest pixels speak
 * @param most the last of them
 * @param shareLeft those pixels, as a share of the ones that speak against the right number
 */
record Steps(int fewest, int most, double shareLeft) {
  /** No orbit is followed further than this. */
  private static final int FURTHEST = 1 << 20;

  /** The work for a first look, in steps. */
  private static final long GLANCE = 1_000_000;

  static Stream<Guess> guess(Evidence evidence, Method base) {
    int reach = 256;
    Steps steps = estimate(evidence, base.taking(reach), GLANCE);
    while (steps.shareLeft < 0.8 && steps.fewest > reach / 4 && reach < FURTHEST) {
      reach *= 4;
      steps = estimate(evidence, base.taking(reach), GLANCE);
    }
    // One step leaves all pixels black, and at a small size so do other mistakes.
    if (steps.shareLeft > 0.25 || (steps.most == 1 && evidence.size < Inquiry.TELLING)) {
      return Stream.empty();
    }
    steps = estimate(evidence, base.taking(reach), Fit.THOROUGH);
    String number =
        steps.fewest == steps.most
            ? Words.count(steps.most, "step")
            : steps.fewest + (steps.most == reach ? " or more" : " to " + steps.most) + " steps";
    // The wrong pixels fix the end that is nearer to the right number; the other is only a bound.
    int nearest = steps.most < Plane.STEPS ? steps.most : steps.fewest;
    return Stream.of(
        new Guess(
            "This is the picture after %s, and it must be %d: test z1 = c and every z up to z%2$d."
                .formatted(number, Plane.STEPS),
            base.taking(nearest)));
  }

  private static Steps estimate(Evidence evidence, Method method, long work) {
    int reach = method.steps();
    LongToIntFunction escapes = method.escapes(evidence.size);
    // At first, how many more pixels speak against a number than against the one before it.
    int[] against = new int[reach + 2];
    for (Sample sample : List.of(evidence.wrong, evidence.edges)) {
      count(sample, false, escapes, work, against);
      // Black pixels cost the most, and tell the least.
      count(sample, true, escapes, work / 4, against);
    }
    int fewest = 1;
    int most = 1;
    for (int steps = 1; steps <= reach; steps++) {
      against[steps] += against[steps - 1];
      fewest = against[steps] < against[fewest] ? steps : fewest;
      most = against[steps] == against[fewest] ? steps : most;
    }
    int usual = against[Plane.STEPS];
    return new Steps(fewest, most, usual == 0 ? 1 : (double) against[fewest] / usual);
  }

  private static void count(
      Sample sample, boolean black, LongToIntFunction escapes, long work, int[] rise) {
    long done = 0;
    for (int i = 0; i < sample.kept() && done < work; i++) {
      long pixel = sample.get(i);
      if (Sample.isBlack(pixel) == black) {
        int escape = escapes.applyAsInt(pixel);
        rise[0] += black ? 0 : 1;
        rise[escape] += black ? 1 : -1;
        done += escape;
      }
    }
  }
}
