package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.assembler.Assembler.Condition.EQUAL;
import static mandelbrot.internal.render.assembler.Assembler.Condition.LESS;
import static mandelbrot.internal.render.assembler.Assembler.Condition.UNEQUAL;

import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.assembler.Assembler;
import mandelbrot.internal.render.assembler.Assembler.Label;
import mandelbrot.internal.render.assembler.Assembler.Memory;
import mandelbrot.internal.render.assembler.Assembler.Operand;
import mandelbrot.internal.render.assembler.Assembler.Register;
import mandelbrot.internal.render.assembler.Assembler.Vector;

/**
 * {@link TileProof} as an assembly listing, with a tile in each lane of a vector. It fuses some
 * operations, which only lessens their rounding. A lane where the scalar proof would have returned
 * keeps computing, but its bit in {@code open} is cleared.
 *
 * <p>For {@link CellListing}, it also bounds the <i>drift</i>: how far apart two orbits of one
 * pixel can be, if they are rounded differently. A step is steady while that is small in all open
 * lanes.
 */
final class ProofListing {
  /** The most that one step's rounding adds to the drift, and the most drift in a steady step. */
  static final double DRIFT_PER_STEP = 0x1p-47, STEADY_DRIFT = 0x1p-30;

  private final Register step = new Register(1), steadySteps = new Register(2);
  private final Register open = new Register(3), white = new Register(4), lanes = new Register(5);
  private final Register unsteady = new Register(6);
  private final Vector cr = new Vector(0), ci = new Vector(1);
  private final Vector escape = new Vector(2), radius = new Vector(3);
  private final Vector zr = new Vector(4), zi = new Vector(5), z = new Vector(6);
  private final Vector ur = new Vector(7), ui = new Vector(8), u2 = new Vector(9);
  private final Vector reach = new Vector(10), growth = new Vector(11);
  private final Vector e = new Vector(12), drift = new Vector(13);
  private final Vector s = new Vector(14), t = new Vector(15); // for a moment

  private final Assembler a;
  private final Memory rounding, outside, noSign;

  private ProofListing(Assembler assembler) {
    a = assembler;
    rounding = a.data(TileProof.ROUNDING);
    outside = a.data(2 + TileProof.ROUNDING);
    noSign = a.data(Double.longBitsToDouble(Long.MAX_VALUE));
  }

  /** It is {@link Prover#decide}, and returns black in bits 0 to 7, white above, then the steps. */
  static Assembler write(Assembler assembler) {
    ProofListing listing = new ProofListing(assembler);
    listing.start();
    listing.follow();
    return assembler;
  }

  private void start() {
    Vector spacing = escape;
    for (Vector argument : new Vector[] {cr, ci, spacing, radius}) {
      a.spread(argument);
    }
    a.mul(spacing, spacing, a.data(0, 1, 2, 3, 4, 5, 6, 7));
    a.add(cr, cr, spacing);
    a.add(radius, radius, rounding);
    a.mul(t, ci, ci);
    a.mulAdd(escape, cr, cr, t);
    a.sqrt(escape, escape);
    a.add(escape, escape, radius);
    a.mul(escape, escape, a.data(TileProof.SLOPE));
    a.add(escape, escape, a.data(TileProof.INTERCEPT));
    a.min(escape, escape, outside);

    a.sub(e, cr, cr); // 0
    a.sub(ui, cr, cr);
    a.add(zr, e, cr);
    a.add(zi, e, ci);
    a.add(ur, e, radius);
    a.load(drift, a.data(2 * DRIFT_PER_STEP / STEADY_DRIFT));
    for (Register register : new Register[] {step, steadySteps, white, unsteady}) {
      a.set(register, 0);
    }
    a.set(open, (1 << a.lanes) - 1);
  }

  private void follow() {
    Label nextStep = new Label(), lookingAhead = new Label();
    Label lastStep = new Label(), done = new Label();
    a.place(nextStep);
    a.add(step, 1);
    a.mul(t, zi, zi);
    a.mulAdd(z, zr, zr, t);
    a.sqrt(z, z);
    a.mul(s, ui, ui);
    a.mulAdd(u2, ur, ur, s);
    a.jumpIf(step, LESS, Plane.STEPS - TileProof.LOOK_AHEAD + 1, lookingAhead);
    a.load(escape, outside);
    a.place(lookingAhead);

    a.add(s, escape, e);
    a.sub(s, s, z);
    findOpenWithRoom();
    a.xor(white, lanes);
    a.xor(open, lanes);
    a.jumpIf(step, EQUAL, Plane.STEPS, lastStep);

    a.and(s, ur, noSign);
    a.and(reach, ui, noSign);
    a.add(reach, reach, s);
    a.add(reach, reach, e);
    a.add(growth, z, reach);
    a.add(growth, growth, growth);
    giveUpWideLanes();
    takeStep();
    a.jumpIf(open, UNEQUAL, 0, nextStep);
    a.jump(done);

    a.place(lastStep);
    a.add(s, z, e);
    a.sub(s, s, a.data(2 - TileProof.ROUNDING));
    findOpenWithRoom();
    a.move(open, lanes);
    a.place(done);
    a.shiftLeft(steadySteps, 8);
    a.or(steadySteps, white);
    a.shiftLeft(steadySteps, 8);
    a.or(steadySteps, open); // The lanes that are still open are black.
    a.ret(steadySteps);
  }

  /** Finds the open lanes where {@code |u| <= -s}. Times its magnitude, s keeps its sign. */
  private void findOpenWithRoom() {
    a.and(reach, s, noSign);
    a.mulAdd(s, s, reach, u2);
    findOpen(s, a.data(0));
  }

  /** Sets {@code lanes} to the open lanes where {@code left <= right}, and spoils {@code left}. */
  private void findOpen(Vector left, Operand right) {
    a.set(lanes, 0);
    a.markIfAtMost(lanes, 0, left, right);
    a.and(lanes, open);
  }

  /** The drift is scaled so that its limit is 2, and while all is steady one test serves both. */
  private void giveUpWideLanes() {
    Label check = new Label(), done = new Label();
    Memory two = a.data(2);
    a.jumpIf(unsteady, UNEQUAL, 0, check);
    a.move(steadySteps, step);
    a.mulAdd(drift, drift, growth, a.data(2 * DRIFT_PER_STEP / STEADY_DRIFT));
    a.add(s, reach, drift);
    findOpen(s, two);
    a.jumpIf(lanes, EQUAL, open, done);
    a.set(unsteady, 1);
    a.place(check);
    findOpen(reach, two);
    a.move(open, lanes);
    a.place(done);
  }

  /** Expects {@code zi * zi} in t. */
  private void takeStep() {
    a.add(u2, u2, rounding);
    a.mulAdd(e, e, growth, u2);

    a.add(z, zr, zr); // z = z^2 + c
    a.add(s, zi, zi);
    a.mulAdd(zi, zi, z, ci);
    a.mulSub(zr, zr, zr, t);
    a.add(zr, zr, cr);

    a.mul(t, s, ur); // u = 2zu + radius, with the old 2z in (z, s)
    a.mulSub(s, s, ui, radius);
    a.mulSub(ur, ur, z, s);
    a.mulAdd(ui, ui, z, t);
  }
}
