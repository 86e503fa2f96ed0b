package mandelbrot.internal.render.variant.certified;

import mandelbrot.internal.contract.Plane;

/**
 * Follows the orbits of a whole tile at once, to prove that all its pixels have one colour.
 *
 * <p>The tile lies in a disc, {@code c = centre + radius * t} with {@code |t| <= 1}. At every step,
 * the orbit that the plain loop computes for that c, rounding and all, lies within {@code e} of
 * {@code z + u * t}. The linear term u lets the disc turn and shrink as the orbits really do; e
 * takes in what is not linear. So all orbits lie within {@code |u| + e} of z.
 */
final class TileProof {
  /** What is proved about every pixel of a tile. */
  enum Colour {
    BLACK,
    WHITE,
    UNDECIDED
  }

  /**
   * More than all the rounding of one step, in a pixel's orbit and in this arithmetic, which comes
   * to less than 2^-42 because no step is taken from {@code |z| > 4} or {@code |u| + e > 2}.
   */
  static final double ROUNDING = 0x1p-40;

  /**
   * An orbit beyond a certain radius is past 2 within this many steps, so a tile can be proved
   * white before its disc has grown too large. Looking further ahead would decide hardly more.
   */
  static final int LOOK_AHEAD = 3;

  /**
   * A step takes {@code |z|} to at least {@code |z|^2 - |c|}, so that radius is three nested square
   * roots. The line {@code INTERCEPT + SLOPE * |c|} lies just above them.
   */
  static final double INTERCEPT = 1.16, SLOPE = 0.49;

  private TileProof() {}

  /** The colour of all points of a disc. */
  static Colour decide(double cr, double ci, double exactRadius) {
    double radius = exactRadius + ROUNDING;
    double doomed =
        Math.min(2 + ROUNDING, (Math.sqrt(cr * cr + ci * ci) + radius) * SLOPE + INTERCEPT);

    double zr = cr, zi = ci;
    double ur = radius, ui = 0;
    double e = 0;
    for (int step = 1; ; step++) {
      double zr2 = zr * zr, zi2 = zi * zi;
      double z = Math.sqrt(zr2 + zi2);
      double u2 = ur * ur + ui * ui;
      double escape = step + LOOK_AHEAD <= Plane.STEPS ? doomed : 2 + ROUNDING;
      if (hasRoomFor(u2, z - (escape + e))) {
        return Colour.WHITE;
      }
      if (step == Plane.STEPS) {
        // An orbit past 2 never returns, so one that is inside now has been inside all along.
        return hasRoomFor(u2, 2 - ROUNDING - (z + e)) ? Colour.BLACK : Colour.UNDECIDED;
      }
      // At least |u| + e, without a square root.
      double reach = Math.abs(ur) + Math.abs(ui) + e;
      if (reach > 2) {
        return Colour.UNDECIDED;
      }

      // (z + ut + e)^2 + c = (z^2 + centre) + (2zu + radius)t + 2ze + (ut + e)^2
      e = e * (2 * (z + reach)) + (u2 + ROUNDING);
      double twoZr = zr + zr, twoZi = zi + zi;
      double nextUr = (twoZr * ur - twoZi * ui) + radius;
      ui = twoZr * ui + twoZi * ur;
      ur = nextUr;
      zi = twoZr * zi + ci;
      zr = (zr2 - zi2) + cr;
    }
  }

  /** Whether {@code |u| <= gap}, given the square of u. */
  private static boolean hasRoomFor(double u2, double gap) {
    return gap >= 0 && u2 <= gap * gap;
  }
}
