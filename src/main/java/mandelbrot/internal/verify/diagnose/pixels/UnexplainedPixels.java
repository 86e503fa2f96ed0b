package mandelbrot.internal.verify.diagnose.pixels;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.diagnose.wording.Finding;

/** Where wrong pixels lie, for when no known mistake accounts for them. */
final class UnexplainedPixels {
  private static final int LOOKED_AT = 500;

  private UnexplainedPixels() {}

  static Finding of(PixelComparison comparison) {
    BitSet columns = comparison.wrongColumns();
    int left = columns.nextSetBit(0);
    int right = columns.length() - 1;
    int top = comparison.wrongRows.get(0).y();
    int bottom = comparison.wrongRows.get(comparison.wrongRows.size() - 1).y();
    List<String> details = new ArrayList<>();
    details.add(
        comparison.count()
            + (comparison.hasManyWrongPixels()
                ? ", within x = %s to %s and y = %s to %s.".formatted(left, right, top, bottom)
                : "."));
    details.addAll(comparison.examples());
    String where = where(comparison, (right - left + 1L) * (bottom - top + 1));
    return new Finding(where + " `verify --diff FILE.png` draws the differences.", details);
  }

  private static String where(PixelComparison comparison, long area) {
    String unexplained = ", and no known mistake accounts for that.";
    if (comparison.size < MistakeFinder.SMALLEST_CONCLUSIVE) {
      return "Pixels differ, but so small a picture does not show why.";
    }
    if (comparison.rarerColour() == 0) {
      return comparison.blackColumns().isEmpty()
          ? "Every pixel is white, which many mistakes can cause."
          : "Every pixel is black, which many mistakes can cause.";
    }
    if (!comparison.hasManyWrongPixels()) {
      return "Single pixels differ" + unexplained;
    }
    if (4 * area <= comparison.pixels()) {
      return "Pixels differ in one area" + unexplained;
    }
    int looked = Math.min(LOOKED_AT, comparison.wrong.kept());
    long near =
        IntStream.range(0, looked)
            .filter(i -> isNearBoundary(comparison.wrong.get(i), comparison.size))
            .count();
    boolean boundary = 10 * near >= 9L * looked;
    return "Pixels differ " + (boundary ? "along the set's boundary" : "everywhere") + unexplained;
  }

  /** Either its orbit is slow to escape, or the set has both colours close by. */
  private static boolean isNearBoundary(long pixel, int size) {
    double cr = Plane.real(PixelSample.x(pixel), size);
    double ci = Plane.imaginary(PixelSample.y(pixel), size);
    int escape = Algorithm.RIGHT.loop().escape(cr, ci, Plane.STEPS);
    if (escape <= Plane.STEPS && escape > 12) {
      return true;
    }
    double reach = Math.max(0.02, 4.0 / size);
    return IntStream.range(0, 9)
        .anyMatch(
            k ->
                Plane.isBlack(cr + (k % 3 - 1) * reach, ci + (k / 3 - 1) * reach)
                    != escape > Plane.STEPS);
  }
}
