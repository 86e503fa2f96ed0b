package mandelbrot.internal.verify.diagnose.pixels;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.diagnose.pixels.Mistake.Form;

/**
 * A part of the complex plane, and the search for the one that an output shows: the best of a
 * coarse grid of regions, whose edges are then nudged for as long as more pixels come to agree.
 */
record Region(double left, double right, double top, double bottom) {
  static final Region RIGHT = new Region(-1.5, 0.5, -1, 1);

  private static final List<Double> SPANS = List.of(2., 3., 4., 2.5, 3.5, 1.5, 1., .5, 5., 6.);
  private static final int POINTS = 4096;
  private static final int COARSE_POINTS = 400;

  /** Four free numbers would fit almost any picture that is smaller. */
  private static final int SMALLEST = 32;

  static Stream<Form> search(PixelComparison comparison, Algorithm base) {
    long[] pixels = spread(comparison);
    long black = Arrays.stream(pixels).filter(PixelSample::isBlack).count();
    boolean oneColour = 100 * Math.min(black, pixels.length - black) < pixels.length;
    boolean close = 200 * comparison.wrong.offered() < comparison.pixels();
    int size = comparison.size;
    if (!base.equals(Algorithm.RIGHT) || size < SMALLEST || oneColour || close) {
      return Stream.empty();
    }
    Region found =
        coarse(pixels, size).refined(pixels, size).polished(pixels, size).tidied(pixels, size);
    // A shift by a pixel or so is a matter of the coordinates' formula.
    if (!found.isPlausible() || found.distanceFromRight() < 3.0 / size) {
      return Stream.empty();
    }
    return Stream.of(new Form(base.withRegion(found), List.of(found.inWords(), RIGHT.inWords())));
  }

  /** Pixels from all over the picture, in an order in which any few are a fair sample. */
  private static long[] spread(PixelComparison comparison) {
    record Ranked(double rank, long pixel) {}
    return comparison.samples().stream()
        .flatMap(
            sample ->
                IntStream.range(0, Math.min(POINTS, sample.kept()))
                    .mapToObj(i -> new Ranked((i + 0.5) / sample.offered(), sample.get(i))))
        .sorted(Comparator.comparingDouble(Ranked::rank))
        .limit(POINTS)
        .mapToLong(Ranked::pixel)
        .toArray();
  }

  private static Region coarse(long[] pixels, int size) {
    List<Region> grid = new ArrayList<>();
    for (double aboveAxis : List.of(0.5, 0.25, 0.75, 0.0, 1.0)) {
      for (double height : SPANS) {
        for (double width : SPANS) {
          for (double left = -3; left <= 0; left += 0.25) {
            double top = -aboveAxis * height;
            grid.add(new Region(left, left + width, top, top + height));
          }
        }
      }
    }
    return RIGHT.orBetter(
        grid, Arrays.copyOf(pixels, Math.min(COARSE_POINTS, pixels.length)), size);
  }

  private Region refined(long[] pixels, int size) {
    Region best = this;
    for (double step = 0.25; step > 0.003; ) {
      Region before = best;
      for (int move = 0; move < 9; move++) {
        double a = (move % 3 - 1) * step;
        double b = (move / 3 - 1) * step;
        best =
            best.orBetter(List.of(best.nudged(a, b, 0, 0), best.nudged(0, 0, a, b)), pixels, size);
      }
      step /= best.equals(before) ? 2 : 1;
    }
    return best;
  }

  /** Close to the answer, the ragged boundary makes false minima, which lie a hundredth apart. */
  private Region polished(long[] pixels, int size) {
    Region centre = rounded(100);
    List<Region> around = new ArrayList<>();
    for (int move = 0; move < 81; move++) {
      around.add(
          centre.nudged(
              hundredth(move), hundredth(move / 3), hundredth(move / 9), hundredth(move / 27)));
    }
    Region best = orBetter(around, pixels, size);
    return best.equals(this) ? this : best.polished(pixels, size);
  }

  /** This one, unless one of the others misses fewer pixels. */
  private Region orBetter(List<Region> others, long[] pixels, int size) {
    Region best = this;
    int least = misses(pixels, size, pixels.length);
    for (Region other : others) {
      int misses = other.misses(pixels, size, least);
      if (misses < least) {
        best = other;
        least = misses;
      }
    }
    return best;
  }

  /** Gives -0.01, 0 or 0.01, according to the last digit of the move in base 3. */
  private static double hundredth(int move) {
    return (move % 3 - 1) * 0.01;
  }

  private Region nudged(double dLeft, double dRight, double dTop, double dBottom) {
    return new Region(left + dLeft, right + dRight, top + dTop, bottom + dBottom);
  }

  private Region rounded(int parts) {
    return new Region(
        Math.rint(left * parts) / parts,
        Math.rint(right * parts) / parts,
        Math.rint(top * parts) / parts,
        Math.rint(bottom * parts) / parts);
  }

  /** People write round numbers, so this takes the roundest that fit nearly as well. */
  private Region tidied(long[] pixels, int size) {
    int tolerated = misses(pixels, size, pixels.length) * 4 / 3 + 3;
    return Stream.of(2, 4, 10, 20, 100)
        .map(this::rounded)
        .filter(region -> region.misses(pixels, size, tolerated) < tolerated)
        .findFirst()
        .orElse(this);
  }

  /** How many of the pixels would have the other colour, counting no further than a limit. */
  private int misses(long[] pixels, int size, int limit) {
    int misses = 0;
    for (int i = 0; i < pixels.length && misses < limit; i++) {
      double cr = (right - left) * PixelSample.x(pixels[i]) / size + left;
      double ci = (bottom - top) * PixelSample.y(pixels[i]) / size + top;
      misses += Plane.isBlack(cr, ci) == PixelSample.isBlack(pixels[i]) ? 0 : 1;
    }
    return misses;
  }

  /** The search can shrink a region to a line or a point, which fits pictures that nobody meant. */
  private boolean isPlausible() {
    return Math.min(right - left, bottom - top) >= 0.4 && Math.max(right - left, bottom - top) <= 8;
  }

  private double distanceFromRight() {
    double across = Math.max(Math.abs(left - RIGHT.left), Math.abs(right - RIGHT.right));
    return Math.max(across, Math.max(Math.abs(top - RIGHT.top), Math.abs(bottom - RIGHT.bottom)));
  }

  private String inWords() {
    return "cr from %s to %s and ci from %s to %s"
        .formatted(decimal(left), decimal(right), decimal(top), decimal(bottom));
  }

  private static String decimal(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).setScale(2, RoundingMode.HALF_EVEN);
    return rounded.stripTrailingZeros().toPlainString();
  }
}
