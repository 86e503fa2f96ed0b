package mandelbrot.internal.verify.diagnose.pixels;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.pixels.Algorithm.Grid;
import mandelbrot.internal.verify.diagnose.pixels.Algorithm.Loop;
import mandelbrot.internal.verify.diagnose.pixels.Algorithm.Orientation;

/** A wrong way to compute the picture. To teach {@code verify} another, add it to {@link #ALL}. */
record Mistake(String wording, Search search) implements Finding.Kind {
  /** One way to make a mistake, with the values for the gaps in its wording. */
  record Form(Algorithm algorithm, List<String> values) {}

  /** The forms that might give an output, if all else was done as in {@code base}. */
  interface Search {
    Stream<Form> forms(PixelComparison comparison, Algorithm base);
  }

  private static final Loop FLOATS = Mistake::inFloats;
  private static final Grid FLOAT_QUOTIENT =
      (k, n, from, span, previous) -> (float) span * k / n + (float) from;
  private static final Grid FLOAT_PRODUCT =
      (k, n, from, span, previous) -> k * ((float) span / n) + (float) from;

  /** Where several fit an output, they are named in this order. */
  static final List<Mistake> ALL =
      List.of(
          new Mistake(
              "This is the picture after %s, and it must be 50: test z1 = c and every z up to z50.",
              StepCount::search),
          change(
              "The picture was computed in floats. Use doubles throughout.",
              base ->
                  Stream.of(
                      base.withLoop(FLOATS),
                      base.withLoop(FLOATS).withGrid(FLOAT_QUOTIENT),
                      base.withLoop(FLOATS).withGrid(FLOAT_PRODUCT),
                      base.withGrid(FLOAT_QUOTIENT),
                      base.withGrid(FLOAT_PRODUCT))),
          loops(
              "Pixels are black where the orbit overflowed to NaN, which is not greater than 4.0."
                  + " Test <= 4.0, not !(> 4.0).",
              Stream.of(Integer.MAX_VALUE, 25, 10).map(stride -> Algorithm.testing(4, stride))),
          loops(
              "Escape is tested against another bound. It is zr*zr + zi*zi, the square of |z|,"
                  + " that must be <= 4.0.",
              Stream.of(2, 8, 16, 100, 256, 1000, 10_000, 65_536, 1_000_000)
                  .map(bound -> Algorithm.testing(bound, 1))),
          loops(
              "The new zi is computed from the new zr. Compute both from the old values.",
              Stream.of(Mistake::overwritingZr)),
          new Mistake(
              "The picture shows another region, about %s. It must show %s.", Region::search),
          grid(
              "are divided by N-1, so that they reach 0.5 and 1.0.",
              (k, n, from, span, previous) -> span * k / (n - 1) + from),
          grid(
              "are those of the pixels' centres, at x + 0.5.",
              (k, n, from, span, previous) -> span * (k + 0.5) / n + from),
          grid(
              "count x and y from 1, and must count from 0.",
              (k, n, from, span, previous) -> span * (k + 1) / n + from),
          grid(
              "are x*(2.0/N) - 1.5 and y*(2.0/N) - 1.0, where 2.0/N is rounded first.",
              (k, n, from, span, previous) -> k * (span / n) + from),
          grid(
              "are summed step by step, so the rounding errors of 2.0/N add up.",
              (k, n, from, span, previous) -> k == 0 ? from : previous + span / n),
          grid(
              "come from a fused multiply-add. GCC and Clang fuse x*(2.0/N) - 1.5 under"
                  + " -march=native, unless given -ffp-contract=off.",
              (k, n, from, span, previous) -> Math.fma(k, span / n, from)),
          grid(
              "come from an integer division, which drops the fraction.",
              (k, n, from, span, previous) -> Math.floor(span * k / n) + from),
          turned(
              "The lower half is copied from row N-1-y. The mirror image of row y is row N-y, and"
                  + " only where their ci are exact negatives.",
              (x, y, n) -> PixelSample.at(x, Math.min(y, n - 1 - y))),
          turned(
              "The picture is upside down, or one row too high, which looks the same. The first"
                  + " row is y = 0, where ci = -1.0.",
              (x, y, n) -> PixelSample.at(x, n - 1 - y)),
          turned(
              "The picture is mirrored left to right. A row starts at x = 0, where cr = -1.5.",
              (x, y, n) -> PixelSample.at(n - 1 - x, y)),
          turned(
              "The picture is transposed. Write it row by row: cr changes along a row, and ci from"
                  + " one row to the next.",
              (x, y, n) -> PixelSample.at(y, x)));

  private static Mistake change(String wording, Function<Algorithm, Stream<Algorithm>> forms) {
    return new Mistake(
        wording, (comparison, base) -> forms.apply(base).map(form -> new Form(form, List.of())));
  }

  private static Mistake loops(String wording, Stream<Loop> forms) {
    List<Loop> loops = forms.toList();
    return change(wording, base -> loops.stream().map(base::withLoop));
  }

  private static Mistake grid(String how, Grid grid) {
    String wording = "The coordinates " + how + " Use (2.0*x)/N - 1.5 and (2.0*y)/N - 1.0.";
    return change(wording, base -> Stream.of(base.withGrid(grid)));
  }

  private static Mistake turned(String wording, Orientation orientation) {
    return change(wording, base -> Stream.of(base.withOrientation(orientation)));
  }

  private static int inFloats(double real, double imaginary, int steps) {
    float cr = (float) real;
    float ci = (float) imaginary;
    float zr = cr;
    float zi = ci;
    int step = 1;
    for (; step <= steps && zr * zr + zi * zi <= 4; step++) {
      float nextZr = (zr * zr - zi * zi) + cr;
      zi = 2 * zr * zi + ci;
      zr = nextZr;
    }
    return step;
  }

  private static int overwritingZr(double cr, double ci, int steps) {
    double zr = 0;
    double zi = 0;
    for (int step = 1; step <= steps; step++) {
      zr = (zr * zr - zi * zi) + cr;
      zi = 2 * zr * zi + ci;
      if (zr * zr + zi * zi > 4) {
        return step;
      }
    }
    return steps + 1;
  }
}
