package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.assembler.Assembler.Condition.EQUAL;
import static mandelbrot.internal.render.assembler.Assembler.Condition.LESS;

import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.assembler.Assembler;
import mandelbrot.internal.render.assembler.Assembler.Label;
import mandelbrot.internal.render.assembler.Assembler.Memory;
import mandelbrot.internal.render.assembler.Assembler.Register;
import mandelbrot.internal.render.assembler.Assembler.Vector;

/**
 * Iterates a cell of 8 by 8 pixels without rounding as the plain loop does, and proves that this
 * changed no pixel. So a step takes four instructions instead of six, and the result serves the
 * cell's mirror image too. docs/certified.md has the argument, and how the constants follow from
 * it.
 *
 * <p>An orbit's <i>drift</i> is its distance from the plain loop's. {@link ProofListing} has
 * bounded that for the steady steps. The later ones are watched: each pixel keeps a bound b, such
 * that its drift is below {@code 2 * sqrt(b)}. There {@code (r, i)} is 2z, which spares doubling
 * twice.
 */
final class CellListing {
  /** Where in the data it leaves a bit for each pixel that may be wrong. */
  static final int DOUBTS = 0;

  /** A pixel is in doubt if it may have drifted this far, which is checked at every other step. */
  private static final double MAX_DRIFT = 0x1p-11;

  /** So is one that ends with {@code r*r + i*i} this close to 16: 4(2 + d)^2 is below 16 + 17d. */
  private static final double MARGIN = 17 * MAX_DRIFT;

  /** Added to each step's squared growth, to cover the square of the drift. */
  private static final double KAPPA = 0x1p-6;

  /** So many vectors go side by side, so that no step waits for the one before. */
  private static final int VECTORS = 4;

  private final Register steadySteps = new Register(1), step = new Register(2);
  private final Register row = new Register(3), pixels = new Register(4), doubts = new Register(5);
  private final Register inside = new Register(6), doubt = new Register(7);
  private final Vector t = new Vector(12), two = new Vector(13), half = new Vector(14);

  private final Assembler a;
  private final int rowsAtOnce;
  private final Memory result, kappa, rounding, edge;
  private final Memory[] cr = new Memory[VECTORS], ci = new Memory[VECTORS];

  /** 2c, for the watched steps. Each takes half of KAPPA off r, so that is added to the first. */
  private final Memory[] twoCr = new Memory[VECTORS], twoCi = new Memory[VECTORS];

  private CellListing(Assembler assembler) {
    a = assembler;
    rowsAtOnce = VECTORS * a.lanes / 8;
    result = a.data(0);
    kappa = a.data(KAPPA);
    rounding = a.data(Math.pow(10 * ProofListing.DRIFT_PER_STEP, 2));
    edge = a.data(16 + MARGIN);
  }

  /** It takes an even number of steady steps, the first pixel's c, and the spacing of pixels. */
  static Assembler write(Assembler assembler) {
    new CellListing(assembler).allRows();
    return assembler;
  }

  private void allRows() {
    Label nextRows = new Label();
    a.load(two, a.data(2));
    a.load(half, a.data(0.5));
    Memory down = placeFirstRows();
    a.set(row, 0);

    a.place(nextRows);
    a.shiftLeft(pixels, 8 * rowsAtOnce); // In the end, all that they held at first is gone.
    a.shiftLeft(doubts, 8 * rowsAtOnce);
    takeSteadySteps();
    takeWatchedSteps();
    for (int k = 0; k < VECTORS; k++) {
      a.load(t, down);
      a.add(t, t, ci[k]);
      a.store(ci[k], t);
    }
    a.add(row, rowsAtOnce);
    a.jumpIf(row, LESS, 8, nextRows);
    a.store(result, doubts);
    a.ret(pixels);
  }

  /** Stores c of each pixel, the last one in the first lane. Returns the way to the next rows. */
  private Memory placeFirstRows() {
    Vector left = new Vector(0), top = new Vector(1), spacing = new Vector(2);
    for (Vector argument : new Vector[] {left, top, spacing}) {
      a.spread(argument);
    }
    for (int k = 0; k < VECTORS; k++) {
      int pixel = (VECTORS - k) * a.lanes - 1, x = pixel % 8, y = pixel / 8;
      a.load(t, a.data(x, x - 1, x - 2, x - 3, x - 4, x - 5, x - 6, x - 7));
      a.mulAdd(t, t, spacing, left);
      cr[k] = a.keep(t);
      a.mulAdd(t, t, two, a.data(KAPPA / 2));
      twoCr[k] = a.keep(t);
      a.load(t, a.data(y));
      a.mulAdd(t, t, spacing, top);
      ci[k] = a.keep(t);
    }
    a.mul(t, spacing, a.data(rowsAtOnce));
    return a.keep(t);
  }

  private void takeSteadySteps() {
    Label nextStep = new Label();
    for (int k = 0; k < VECTORS; k++) { // z(1) is c
      a.load(r(k), cr[k]);
      a.load(i(k), ci[k]);
      a.add(t, i(k), i(k));
      twoCi[k] = a.keep(t);
    }
    a.set(step, 1);
    a.place(nextStep);
    for (int k = 0; k < VECTORS; k++) {
      a.mulSub(t, i(k), i(k), cr[k]);
      a.add(i(k), i(k), i(k));
      a.mulAdd(i(k), i(k), r(k), ci[k]); // i = 2*i*r + ci
      a.mulSub(r(k), r(k), r(k), t); // r = r*r - (i*i - cr)
    }
    a.add(step, 1);
    a.jumpIf(step, LESS, steadySteps, nextStep);
  }

  private void takeWatchedSteps() {
    Label nextSteps = new Label(), done = new Label();
    Memory maxBound = a.data(Math.pow(MAX_DRIFT / 2, 2)), wellInside = a.data(16 - MARGIN);
    for (int k = 0; k < VECTORS; k++) {
      a.add(r(k), r(k), r(k));
      a.add(i(k), i(k), i(k));
      a.load(bound(k), a.data(Math.pow(ProofListing.STEADY_DRIFT, 2)));
    }
    a.place(nextSteps);
    for (int k = 0; k < VECTORS; k++) {
      takeWatchedStep(k);
    }
    a.set(inside, 0);
    a.set(doubt, 0);
    for (int k = 0; k < VECTORS; k++) {
      takeWatchedStep(k);
      // t is 4|z|^2 + KAPPA, so this asks whether |z| was at most 1.9995.
      a.markIfAtMost(inside, k * a.lanes, t, edge);
      a.load(t, maxBound);
      a.markIfAtMost(doubt, k * a.lanes, t, bound(k));
    }
    a.and(doubt, inside);
    a.or(doubts, doubt);
    a.jumpIf(inside, EQUAL, 0, done);
    a.add(step, 2);
    a.jumpIf(step, LESS, Plane.STEPS, nextSteps);

    a.set(inside, 0);
    a.set(doubt, 0);
    for (int k = 0; k < VECTORS; k++) {
      a.mul(i(k), i(k), i(k));
      a.mulAdd(t, r(k), r(k), i(k));
      a.markIfAtMost(doubt, k * a.lanes, t, edge);
      a.mulAdd(t, r(k), r(k), i(k));
      a.markIfAtMost(inside, k * a.lanes, t, wellInside);
    }
    a.xor(doubt, inside);
    a.or(doubts, doubt);
    a.or(pixels, inside);
    a.place(done);
  }

  /** Leaves the step's squared growth in t. The comments have r and i from before the step. */
  private void takeWatchedStep(int k) {
    a.mulAdd(t, i(k), i(k), kappa);
    a.mulAdd(i(k), i(k), r(k), twoCi[k]);
    a.mulSub(r(k), r(k), r(k), t); // r*r - i*i - KAPPA
    a.mulAdd(t, t, two, r(k)); // r*r + i*i + KAPPA
    a.mulAdd(bound(k), bound(k), t, rounding);
    a.mulAdd(r(k), r(k), half, twoCr[k]);
  }

  private static Vector r(int k) {
    return new Vector(k);
  }

  private static Vector i(int k) {
    return new Vector(VECTORS + k);
  }

  private static Vector bound(int k) {
    return new Vector(2 * VECTORS + k);
  }
}
