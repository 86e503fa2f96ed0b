package mandelbrot.internal.verify.diagnose.pixels;

import static mandelbrot.internal.verify.diagnose.pixels.Algorithm.Orientation.LEFT_TO_RIGHT;
import static mandelbrot.internal.verify.diagnose.pixels.Algorithm.Orientation.TRANSPOSED;
import static mandelbrot.internal.verify.diagnose.pixels.Algorithm.Orientation.UPSIDE_DOWN;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import mandelbrot.internal.verify.diagnose.pixels.Algorithm.Grid;
import mandelbrot.internal.verify.diagnose.wording.Advice;

/** A wrong way to compute the picture. To teach {@code verify} another, add it to {@link #all}. */
interface Mistake {
  /** A sentence for the user, which is true if that algorithm gives the output. */
  record Guess(String explanation, Algorithm algorithm) {}

  String FORMULA = " Use (2.0*x)/N - 1.5 and (2.0*y)/N - 1.0.";
  Grid FLOAT_QUOTIENT = (k, n, from, span, previous) -> (float) span * k / n + (float) from;
  Grid FLOAT_PRODUCT = (k, n, from, span, previous) -> k * ((float) span / n) + (float) from;

  /**
   * What would give this output, if all else was done as in {@code base}. {@link MistakeFinder}
   * tests these guesses.
   */
  Stream<Guess> guesses(PixelComparison comparison, Algorithm base);

  /** Where several fit an output, they are named in this order. */
  static List<Mistake> all(Advice advice) {
    return List.of(
        StepCount::guess,
        change(
            "The picture was computed in floats. Use doubles throughout.",
            List.of(
                m -> m.withLoop(EscapeLoops::inFloats),
                m -> m.withLoop(EscapeLoops::inFloats).withGrid(FLOAT_QUOTIENT),
                m -> m.withLoop(EscapeLoops::inFloats).withGrid(FLOAT_PRODUCT),
                m -> m.withGrid(FLOAT_QUOTIENT),
                m -> m.withGrid(FLOAT_PRODUCT))),
        change(
            "Pixels are black where the orbit overflowed to NaN, which is not greater than 4.0."
                + " Test <= 4.0, not !(> 4.0).",
            List.of(
                m -> m.withLoop(EscapeLoops.missingNan(Integer.MAX_VALUE)),
                m -> m.withLoop(EscapeLoops.missingNan(25)),
                m -> m.withLoop(EscapeLoops.missingNan(10)))),
        change(
            "Escape is tested against another bound. It is zr*zr + zi*zi, the square of |z|,"
                + " that must be <= 4.0.",
            Stream.of(2, 8, 16, 100, 256)
                .<UnaryOperator<Algorithm>>map(bound -> m -> m.withLoop(EscapeLoops.bounded(bound)))
                .toList()),
        change(
            "The new zi is computed from the new zr. Compute both from the old values.",
            List.of(m -> m.withLoop(EscapeLoops::overwritingZr))),
        Region::guess,
        grid(
            "The coordinates are divided by N-1, so that they reach 0.5 and 1.0." + FORMULA,
            (k, n, from, span, previous) -> span * k / (n - 1) + from),
        grid(
            "The coordinates are those of the pixels' centres, at x + 0.5." + FORMULA,
            (k, n, from, span, previous) -> span * (k + 0.5) / n + from),
        grid(
            "The coordinates count x and y from 1, and must count from 0." + FORMULA,
            (k, n, from, span, previous) -> span * (k + 1) / n + from),
        grid(
            "The coordinates are x*(2.0/N) - 1.5 and y*(2.0/N) - 1.0, where 2.0/N is rounded"
                + " first."
                + FORMULA,
            (k, n, from, span, previous) -> k * (span / n) + from),
        grid(
            "The coordinates are summed step by step, so the rounding errors of 2.0/N add up."
                + FORMULA,
            (k, n, from, span, previous) -> k == 0 ? from : previous + span / n),
        grid(
            "The coordinates come from a fused multiply-add. " + advice.fusing() + FORMULA,
            (k, n, from, span, previous) -> Math.fma(k, span / n, from)),
        grid(
            "The coordinates come from an integer division, which drops the fraction." + FORMULA,
            (k, n, from, span, previous) -> Math.floor(span * k / n) + from),
        change(
            "The lower half is copied from row N-1-y. The mirror image of row y is row N-y, and"
                + " only where their ci are exact negatives.",
            List.of(m -> m.withOrientation(Algorithm.Orientation.MIRRORED_HALF))),
        change(
            "The picture is upside down, or one row too high, which looks the same. The first row"
                + " is y = 0, where ci = -1.0.",
            List.of(m -> m.withOrientation(UPSIDE_DOWN))),
        change(
            "The picture is mirrored left to right. A row starts at x = 0, where cr = -1.5.",
            List.of(m -> m.withOrientation(LEFT_TO_RIGHT))),
        change(
            "The picture is transposed. Write it row by row: cr changes along a row, and ci from"
                + " one row to the next.",
            List.of(m -> m.withOrientation(TRANSPOSED))));
  }

  private static Mistake change(String explanation, List<UnaryOperator<Algorithm>> forms) {
    return (comparison, base) ->
        forms.stream().map(form -> new Guess(explanation, form.apply(base)));
  }

  private static Mistake grid(String explanation, Grid grid) {
    return change(explanation, List.of(m -> m.withGrid(grid)));
  }
}
