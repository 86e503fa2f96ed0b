package mandelbrot.internal.variant.certified;

import mandelbrot.internal.image.Plane;

/**
 * Follows the orbits of a whole tile at once, to prove that all its pixels have one colour.
 *
 * <p>The tile lies in a disc, {@code c = centre + radius * t} with {@code |t| <= 1}. At every step,
 * the orbit that the plain loop computes for that c, rounding and all, lies within {@code e} of
 * {@code z + u * t}. The linear term u lets the disc turn and shrink as the orbits really do; e
 * takes in what is not linear. So all orbits lie within {@code |u| + e} of z.
 */
final class TileProof {
  /**
   * More than all the rounding of one step, in a pixel's orbit and in this arithmetic, which comes
   * to less than 2^-42 because no step is taken from {@code |z| > 4} or {@code |u| + e > 2}.
   */
  static final double ROUNDING = 0x1p-40;

  /** How far {@link #doomedRadius} looks ahead. Further would decide hardly more tiles. */
  static final int DOOM_STEPS = 3;

  private TileProof() {}

  /** The verdict for all points of the rectangle, edges included. */
  static Verdict decide(double minCr, double maxCr, double minCi, double maxCi) {
    double cr = (minCr + maxCr) / 2;
    double ci = (minCi + maxCi) / 2;
    double radius = radius(maxCr - minCr, maxCi - minCi);
    double doomed = doomedRadius(cr, ci, radius);
    double zr = cr, zi = ci;
    double ur = radius, ui = 0;
    double e = 0;
    for (int step = 1; ; step++) {
      double zr2 = zr * zr, zi2 = zi * zi;
      double z = Math.sqrt(zr2 + zi2);
      // At least |u|, and spares most steps a second square root.
      double roughU = Math.abs(ur) + Math.abs(ui);
      double escape = step + DOOM_STEPS <= Plane.STEPS ? doomed : 2;
      if (z > escape || step == Plane.STEPS) {
        double spread = length(ur, ui) + e + ROUNDING;
        if (z - spread > escape) {
          return Verdict.WHITE;
        }
        if (step == Plane.STEPS) {
          // An orbit past 2 never returns, so one that is inside now has been inside all along.
          return z + spread < 2 ? Verdict.BLACK : Verdict.UNDECIDED;
        }
      }
      if (roughU + e > 2) {
        return Verdict.UNDECIDED;
      }
      // (z + ut + e)^2 + c = (z^2 + centre) + (2zu + radius)t + 2ze + (ut + e)^2
      e = e * (2 * (z + roughU) + e) + (ur * ur + ui * ui + ROUNDING);
      double twoZr = zr + zr, twoZi = zi + zi;
      double nextUr = (twoZr * ur - twoZi * ui) + radius;
      ui = twoZr * ui + twoZi * ur;
      ur = nextUr;
      zi = twoZr * zi + ci;
      zr = (zr2 - zi2) + cr;
    }
  }

  /** That of a disc around a rectangle. */
  static double radius(double width, double height) {
    return length(width, height) / 2 + ROUNDING;
  }

  /**
   * An orbit beyond this radius is past 2 within {@link #DOOM_STEPS}, which decides tiles that
   * would spread too far meanwhile. A step takes {@code |z|} to at least {@code |z|^2 - |c|}, so
   * the least such radius is three nested square roots. This line lies just above them.
   */
  static double doomedRadius(double cr, double ci, double radius) {
    double maxC = length(cr, ci) + radius;
    return Math.min(2, 1.16 + 0.49 * maxC);
  }

  private static double length(double real, double imaginary) {
    return Math.sqrt(real * real + imaginary * imaginary);
  }
}
