package mandelbrot.internal.verify;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mandelbrot.internal.contract.Plane;

/** Where wrong pixels lie, for when no known mistake accounts for them. */
final class Whereabouts {
  private static final int LOOKED_AT = 500;

  private Whereabouts() {}

  static Finding of(Evidence evidence) {
    BitSet columns = evidence.wrongColumns();
    int left = columns.nextSetBit(0);
    int right = columns.length() - 1;
    int top = evidence.wrongRows.get(0).y();
    int bottom = evidence.wrongRows.get(evidence.wrongRows.size() - 1).y();
    List<String> details = new ArrayList<>();
    details.add(
        evidence.count()
            + (evidence.wrong.offered() <= Evidence.EXAMPLES
                ? "."
                : ", within x = %s to %s and y = %s to %s.".formatted(left, right, top, bottom)));
    details.addAll(evidence.examples());
    String where = where(evidence, (right - left + 1L) * (bottom - top + 1));
    return new Finding(where + " `verify --diff FILE.png` draws the differences.", details);
  }

  private static String where(Evidence evidence, long area) {
    String unexplained = ", and no known mistake accounts for that.";
    if (evidence.size < Inquiry.TELLING) {
      return "Pixels differ, but so small a picture does not show why.";
    }
    if (evidence.blackColumns().isEmpty()) {
      return "Every pixel is white" + unexplained;
    }
    if (evidence.wrong.offered() <= Evidence.EXAMPLES) {
      return "Single pixels differ" + unexplained;
    }
    if (4 * area <= evidence.pixels()) {
      return "Pixels differ in one area" + unexplained;
    }
    int looked = Math.min(LOOKED_AT, evidence.wrong.kept());
    long near =
        IntStream.range(0, looked)
            .filter(i -> isNearBoundary(evidence.wrong.get(i), evidence.size))
            .count();
    boolean boundary = 10 * near >= 9L * looked;
    return "Pixels differ " + (boundary ? "along the set's boundary" : "everywhere") + unexplained;
  }

  /** Either its orbit is slow to escape, or the set has both colours close by. */
  private static boolean isNearBoundary(long pixel, int size) {
    double cr = Plane.real(Sample.x(pixel), size);
    double ci = Plane.imaginary(Sample.y(pixel), size);
    int escape = Method.RIGHT.loop().escape(cr, ci, Plane.STEPS);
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
