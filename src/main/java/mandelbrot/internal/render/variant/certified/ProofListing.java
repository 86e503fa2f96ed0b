package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.assembler.Assembler.Condition.EQUAL;
import static mandelbrot.internal.render.assembler.Assembler.Condition.LESS;
import static mandelbrot.internal.render.assembler.Assembler.Condition.UNEQUAL;

import java.util.List;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.assembler.Assembler;
import mandelbrot.internal.render.assembler.Assembler.Label;
import mandelbrot.internal.render.assembler.Assembler.Memory;
import mandelbrot.internal.render.assembler.Assembler.Register;
import mandelbrot.internal.render.assembler.Assembler.Vector;

/**
 * {@link TileProof} as an assembly listing, with a tile in each lane of a vector. It has the same
 * operations in the same order, and so proves the same colours. A lane where the scalar proof would
 * have returned keeps computing, but its bit in {@code open} is cleared.
 */
final class ProofListing {
  /**
   * The job starts with these, each in all the lanes of a 64-byte vector. The last clears a sign.
   */
  static final List<Double> CONSTANTS =
      List.of(
          0.5,
          2.0,
          TileProof.ROUNDING,
          TileProof.SLOPE,
          TileProof.INTERCEPT,
          Double.longBitsToDouble(Long.MAX_VALUE));

  /**
   * Then the number of vectors of tiles; their edges; and for each vector, its white and black
   * lanes.
   */
  static final int VECTORS = 384, EDGES = 448, RESULTS = EDGES + 4 * Double.BYTES * Prover.BATCH;

  private final Register job = new Register(0), tiles = new Register(1), results = new Register(2);
  private final Register left = new Register(3), step = new Register(4);
  private final Register open = new Register(5), white = new Register(6), lanes = new Register(7);
  private final Memory half = new Memory(job, 0), two = new Memory(job, 64);
  private final Memory rounding = new Memory(job, 128), slope = new Memory(job, 192);
  private final Memory intercept = new Memory(job, 256), noSign = new Memory(job, 320);
  private final Vector cr = new Vector(0),
      ci = new Vector(1),
      radius = new Vector(2),
      escape = new Vector(3);
  private final Vector zr = new Vector(4),
      zi = new Vector(5),
      ur = new Vector(6),
      ui = new Vector(7),
      e = new Vector(8);
  private final Vector zr2 = new Vector(9),
      zi2 = new Vector(10),
      z = new Vector(11),
      u2 = new Vector(12);
  private final Vector s = new Vector(13), t = new Vector(14); // for a moment

  private final Assembler a;

  private ProofListing(Assembler assembler) {
    a = assembler;
  }

  static Assembler write(Assembler assembler) {
    new ProofListing(assembler).allTiles();
    return assembler;
  }

  private void allTiles() {
    Label nextTiles = new Label();
    a.move(tiles, job);
    a.move(results, job);
    a.load(left, new Memory(job, VECTORS));

    a.place(nextTiles);
    startFromDisc();
    follow();
    a.store(new Memory(results, RESULTS), white);
    a.store(new Memory(results, RESULTS + Long.BYTES), open);
    a.add(results, 2 * Long.BYTES);
    a.add(tiles, a.lanes() * Double.BYTES);
    a.add(left, -1);
    a.jumpIf(left, UNEQUAL, 0, nextTiles);
    a.ret();
  }

  private void startFromDisc() {
    centreAndSide(cr, s, Prover.MIN_CR, Prover.MAX_CR);
    centreAndSide(ci, t, Prover.MIN_CI, Prover.MAX_CI);
    length(radius, s, t);
    a.mul(radius, radius, half);
    a.add(radius, radius, rounding);
    length(escape, cr, ci);
    a.add(escape, escape, radius);
    a.mul(escape, escape, slope);
    a.add(escape, escape, intercept);
    a.min(escape, escape, two);

    a.sub(e, cr, cr); // 0
    a.sub(ui, cr, cr);
    a.add(zr, e, cr);
    a.add(zi, e, ci);
    a.add(ur, e, radius);
  }

  private void centreAndSide(Vector centre, Vector side, int min, int max) {
    a.load(side, edge(max));
    a.add(centre, side, edge(min));
    a.mul(centre, centre, half);
    a.sub(side, side, edge(min));
  }

  /** Leaves the white lanes in {@code white}, and the black ones in {@code open}. */
  private void follow() {
    Label nextStep = new Label(),
        lookingAhead = new Label(),
        lastStep = new Label(),
        done = new Label();
    a.set(step, 0);
    a.set(white, 0);
    a.set(open, (1 << a.lanes()) - 1);

    a.place(nextStep);
    a.add(step, 1);
    a.mul(zr2, zr, zr);
    a.mul(zi2, zi, zi);
    a.add(z, zr2, zi2);
    a.sqrt(z, z);
    a.mul(u2, ur, ur);
    a.mul(s, ui, ui);
    a.add(u2, u2, s);
    a.jumpIf(step, LESS, Plane.STEPS - TileProof.LOOK_AHEAD + 1, lookingAhead);
    a.load(escape, two);
    a.place(lookingAhead);

    a.sub(s, z, escape);
    findOpenLanesWithRoom();
    a.xor(white, lanes);
    a.xor(open, lanes);
    a.jumpIf(step, EQUAL, Plane.STEPS, lastStep);

    a.and(s, ur, noSign);
    a.and(t, ui, noSign);
    a.add(s, s, t); // roughU
    a.add(t, s, e);
    a.set(lanes, 0);
    a.markIfAtMost(lanes, 0, t, two);
    a.and(open, lanes);
    takeStep();
    a.jumpIf(open, UNEQUAL, 0, nextStep);
    a.jump(done);

    a.place(lastStep);
    a.load(s, two);
    a.sub(s, s, z);
    findOpenLanesWithRoom();
    a.move(open, lanes);
    a.place(done);
  }

  /**
   * Sets {@code lanes} to the open lanes where {@code |u| <= s - e - ROUNDING}. The gap times its
   * magnitude keeps the gap's sign.
   */
  private void findOpenLanesWithRoom() {
    a.sub(s, s, e);
    a.sub(s, s, rounding);
    a.and(t, s, noSign);
    a.mul(s, s, t);
    a.and(t, u2, u2); // a copy
    a.set(lanes, 0);
    a.markIfAtMost(lanes, 0, t, s);
    a.and(lanes, open);
  }

  /** Expects roughU in s. */
  private void takeStep() {
    a.add(s, z, s); // e = e * (2 * (z + roughU) + e) + (u2 + ROUNDING)
    a.add(s, s, s);
    a.add(s, s, e);
    a.mul(e, e, s);
    a.add(u2, u2, rounding);
    a.add(e, e, u2);

    a.add(zr, zr, zr); // u = 2zu + radius
    a.add(z, zi, zi);
    a.mul(s, z, ui);
    a.mul(t, z, ur);
    a.mul(ur, zr, ur);
    a.sub(ur, ur, s);
    a.add(ur, ur, radius);
    a.mul(ui, zr, ui);
    a.add(ui, ui, t);

    a.mul(zi, zr, zi); // z = z^2 + c
    a.add(zi, zi, ci);
    a.sub(zr, zr2, zi2);
    a.add(zr, zr, cr);
  }

  private void length(Vector to, Vector real, Vector imaginary) {
    a.mul(to, real, real);
    a.mul(z, imaginary, imaginary);
    a.add(to, to, z);
    a.sqrt(to, to);
  }

  private Memory edge(int which) {
    return new Memory(tiles, EDGES + Double.BYTES * which);
  }
}
