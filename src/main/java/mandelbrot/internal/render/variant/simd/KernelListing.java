package mandelbrot.internal.render.variant.simd;

import static mandelbrot.internal.render.assembler.Assembler.Condition.EQUAL;
import static mandelbrot.internal.render.assembler.Assembler.Condition.LESS;
import static mandelbrot.internal.render.assembler.Assembler.Condition.UNEQUAL;

import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.assembler.Assembler;
import mandelbrot.internal.render.assembler.Assembler.Label;
import mandelbrot.internal.render.assembler.Assembler.Memory;
import mandelbrot.internal.render.assembler.Assembler.Register;
import mandelbrot.internal.render.assembler.Assembler.Vector;

/**
 * The kernel as an assembly listing. A Java loop in here runs while the code is written, and so
 * unrolls it; the machine's own loops are the labels and jumps.
 *
 * <p>A block is a few columns that go side by side, as several vectors, so that no step waits for
 * the one before. The kernel takes one block down all the rows.
 *
 * <p>An orbit is kept in the middle of its step, as {@code d = r*r - i*i} and {@code p = r*i}. From
 * there a step is six instructions and needs one spare register.
 */
final class KernelListing {
  /** From one row's pixels to the next row's, in bytes. */
  static final int STRIDE = 1040;

  // The arguments are addresses: of the block's real parts, of the number of rows followed
  // by their imaginary parts, and of the pixels.
  private final Register realParts = new Register(1), row = new Register(2), out = new Register(3);
  private final Register rows = new Register(4), step = new Register(5), guess = new Register(6);
  private final Register bits = new Register(7);

  private final Vector ci = new Vector(0), two = new Vector(1);
  private final Vector distanceSquared = new Vector(2), spare = new Vector(3);

  private final Assembler a;
  private final int vectors;
  private final Memory four;

  private KernelListing(Assembler assembler) {
    a = assembler;
    vectors = columnsPerBlock(a) * 8 / a.lanes;
    four = a.data(4);
  }

  /** As many columns as the registers hold: each vector takes two, and four are reserved above. */
  static int columnsPerBlock(Assembler a) {
    return (a.vectorRegisters - 4) / 2 * a.lanes / 8;
  }

  static Assembler write(Assembler assembler) {
    new KernelListing(assembler).allRows();
    return assembler;
  }

  private void allRows() {
    Label nextRow = new Label();
    Memory lastGuess = a.data(0); // from the block to the left
    a.load(two, a.data(2));
    a.load(rows, new Memory(row, 0));
    a.load(guess, lastGuess);

    a.place(nextRow);
    a.add(row, Double.BYTES);
    iterateRow();
    // All 64 bits, of which the next block overwrites those that are not this one's.
    a.store(new Memory(out, 0), bits);
    a.add(out, STRIDE);
    a.add(rows, -1);
    a.jumpIf(rows, UNEQUAL, 0, nextRow);
    a.store(lastGuess, guess);
    a.ret(bits);
  }

  /**
   * Leaves a bit in {@code bits} for each black pixel. Testing costs, so it begins only at a step
   * that is guessed from the row above. A wrong guess costs time, never a pixel.
   */
  private void iterateRow() {
    Label untested = new Label(), decide = new Label(), tested = new Label();
    Label white = new Label(), done = new Label();
    a.broadcast(ci, new Memory(row, 0));
    a.mul(spare, ci, ci);
    for (int k = 0; k < vectors; k++) { // z(1) is c
      a.load(d(k), cr(k));
      a.mul(p(k), d(k), ci);
      a.mul(d(k), d(k), d(k));
      a.sub(d(k), d(k), spare);
    }
    a.set(step, 2); // the one that comes next
    a.jump(decide);

    a.place(untested);
    for (int k = 0; k < vectors; k++) {
      squareNext(k);
      a.sub(d(k), d(k), spare);
    }
    a.add(step, 1);
    a.place(decide);
    a.jumpIf(step, LESS, guess, untested);

    a.place(tested);
    a.set(bits, 0);
    for (int k = 0; k < vectors; k++) {
      squareNext(k);
      a.add(distanceSquared, d(k), spare);
      a.sub(d(k), d(k), spare);
      a.markIfAtMost(bits, k * a.lanes, distanceSquared, four);
    }
    a.move(guess, step);
    a.add(step, 1);
    a.jumpIf(bits, EQUAL, 0, white);
    a.jumpIf(guess, LESS, Plane.STEPS, tested);
    a.jump(done);

    a.place(white);
    a.add(guess, -1); // The next row may escape sooner.
    a.place(done);
  }

  /** Finishes the next z = (r, i), and leaves r*r in d, i*i in spare and r*i in p. */
  private void squareNext(int k) {
    a.add(d(k), d(k), cr(k)); // r = d + cr
    a.mulAdd(p(k), p(k), two, ci); // i = 2p + ci. Doubling is exact, so this may be fused.
    a.mul(spare, p(k), p(k));
    a.mul(p(k), p(k), d(k));
    a.mul(d(k), d(k), d(k));
  }

  private static Vector d(int k) {
    return new Vector(4 + 2 * k);
  }

  private static Vector p(int k) {
    return new Vector(5 + 2 * k);
  }

  private Memory cr(int k) {
    return new Memory(realParts, k * a.lanes * Double.BYTES);
  }
}
