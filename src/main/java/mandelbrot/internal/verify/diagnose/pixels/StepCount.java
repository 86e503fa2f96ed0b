package mandelbrot.internal.verify.diagnose.pixels;

import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.diagnose.findings.Phrases;
import mandelbrot.internal.verify.diagnose.pixels.Mistake.Form;

/**
 * Reads the number of steps off a picture. A white pixel has escaped within that number and a black
 * one has not, so following each orbit once tells how many pixels contradict each possible number.
 *
 * @param fewest the first of the numbers that the fewest pixels contradict
 * @param most the last of them
 * @param shareLeft those pixels, as a share of the ones that contradict the right number
 */
record StepCount(int fewest, int most, double shareLeft) {
  /** No orbit is followed further than this. */
  private static final int FURTHEST = 1 << 20;

  /** The work for a first look, in steps. */
  private static final long FIRST_LOOK = 1_000_000;

  static Stream<Form> search(PixelComparison comparison, Algorithm base) {
    int reach = 256;
    StepCount steps = estimate(comparison, base.withSteps(reach), FIRST_LOOK);
    while (steps.shareLeft < 0.8 && steps.fewest > reach / 4 && reach < FURTHEST) {
      reach *= 4;
      steps = estimate(comparison, base.withSteps(reach), FIRST_LOOK);
    }
    // One step leaves all pixels black, and at a small size so do other mistakes.
    if (steps.shareLeft > 0.25 || (steps.most == 1 && comparison.isSmall())) {
      return Stream.empty();
    }
    steps = estimate(comparison, base.withSteps(reach), Fit.THOROUGH);
    String number =
        steps.fewest == steps.most
            ? Phrases.count(steps.most, "step")
            : steps.fewest + (steps.most == reach ? " or more" : " to " + steps.most) + " steps";
    // The wrong pixels fix the end that is nearer to the right number; the other is only a bound.
    int nearest = steps.most < Plane.STEPS ? steps.most : steps.fewest;
    return Stream.of(new Form(base.withSteps(nearest), List.of(number)));
  }

  private static StepCount estimate(PixelComparison comparison, Algorithm algorithm, long work) {
    int reach = algorithm.steps();
    LongToIntFunction escapes = algorithm.escapes(comparison.size);
    // Holds differences between neighbours at first; the running sum below makes them counts.
    int[] against = new int[reach + 2];
    for (PixelSample sample : List.of(comparison.wrong, comparison.edges)) {
      count(sample, false, escapes, work, against);
      // Black pixels take the most steps and rule out the fewest numbers, so they get less work.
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
    return new StepCount(fewest, most, usual == 0 ? 1 : (double) against[fewest] / usual);
  }

  private static void count(
      PixelSample sample, boolean black, LongToIntFunction escapes, long work, int[] rise) {
    long done = 0;
    for (int i = 0; i < sample.kept() && done < work; i++) {
      long pixel = sample.get(i);
      if (PixelSample.isBlack(pixel) == black) {
        int escape = escapes.applyAsInt(pixel);
        rise[0] += black ? 0 : 1;
        rise[escape] += black ? 1 : -1;
        done += escape;
      }
    }
  }
}
