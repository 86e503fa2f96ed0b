package mandelbrot.internal.render.variant.simd;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LE;
import static mandelbrot.internal.render.JitHint.Compiler.AWAIT_OPTIMISING;

import java.lang.invoke.VarHandle;
import java.util.Set;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.JitHint;

/**
 * SIMD with the Vector API. That allows what the JIT does not find by itself: orbits that stay in
 * registers from the first step to the test, and a test of whole vectors.
 *
 * <p>A step must wait for the one before, so a block of several vectors goes side by side. But the
 * JIT's time grows with the vector operations in the source, and no core can render until it is
 * done. So the step is written once, and the vectors queue for it: the first takes its turn, the
 * others move up, and it joins them at the back. The JIT unrolls the turns, and the moves vanish.
 *
 * <p>An orbit waits in the queue in the middle of its step, as {@code d = r*r - i*i} and {@code p =
 * r*i}. From there the JIT finds an order of operations that needs no further registers.
 */
final class VectorTile extends Tile {
  private static final int WIDTH = 48;

  /** One step to fill the queue, one in the loop, and one in the test. */
  private static final int FEWEST_STEPS = 3;

  /** Not the preferred species: with AVX but no AVX2, that is half as wide as doubles can be. */
  private static final VectorSpecies<Double> WIDEST = VectorSpecies.ofLargestShape(double.class);

  private static final VectorSpecies<Double> S =
      WIDEST.length() > 8 ? DoubleVector.SPECIES_512 : WIDEST;

  private static final int LANES = S.length();

  private static final boolean X86 =
      Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));

  /** Six vectors keep a core busy, and just fit the 16 registers that x86 has before AVX-512. */
  private static final int BLOCK = 6 * LANES;

  /**
   * A cast to this tells the JIT the class of a vector that a loop or a call has made. Without it,
   * the JIT must first watch hundreds of slow calls to find out.
   */
  private static final Class<? extends DoubleVector> TYPE = DoubleVector.zero(S).getClass();

  /** One instruction gives a comparison's bits only after Java 17, and from four lanes on. */
  private static final boolean HAS_MASKS =
      Runtime.version().feature() > 17 && DoubleVector.SPECIES_PREFERRED.length() >= 4;

  private static final DoubleVector TWO = DoubleVector.broadcast(S, 2.0);
  private static final DoubleVector FOUR = DoubleVector.broadcast(S, 4.0);

  private final double[] squares = new double[WIDTH];
  private int guess = FEWEST_STEPS;

  VectorTile(double[] realParts) {
    super(realParts, WIDTH);
  }

  static int bits() {
    return S.vectorBitSize();
  }

  @Override
  public Tile copy() {
    return new VectorTile(realParts);
  }

  /** Takes that many steps, through every branch, and drops the result. */
  void practise(int steps) {
    lanesInside(squares, 0, steps);
  }

  /**
   * A row is tested only once, at a step that is guessed from the row before. If that was too early
   * it starts again, since going on would need more registers. In each tile the guess is lowered
   * row by row until it proves too early. A wrong guess costs time, never a pixel.
   */
  @Override
  boolean iterateTile(double[] cr, double[] ci, long[] bits) {
    long any = 0;
    boolean falling = true;
    for (int row = 0; row < ci.length; ) {
      long lanes = lanesInside(cr, ci[row], guess);
      long inside = HAS_MASKS ? Long.reverse(lanes) : inside(squares, 0, WIDTH);
      falling &= inside == 0;
      if (inside != 0 && guess < Plane.STEPS) {
        guess = Math.min(Plane.STEPS, guess + 1 + guess / 4);
      } else {
        bits[row++] = inside;
        any |= inside;
        guess = falling ? Math.max(FEWEST_STEPS, guess - 1 - guess / 4) : guess;
      }
    }
    return any != 0;
  }

  /**
   * A bit for each orbit of a row that is inside at z(steps), the first lowest. Without masks it
   * fills {@link #squares} instead. It is one method because a call would put vectors on the heap.
   */
  @JitHint(value = AWAIT_OPTIMISING, callsOnJdk25 = 10)
  private long lanesInside(double[] cr, double imaginary, int steps) {
    // Halved and doubled, exactly: the JIT would repeat a plain broadcast in every step.
    DoubleVector ci = TYPE.cast(DoubleVector.broadcast(S, imaginary / 2)).mul(TWO);
    long lanes = 0;
    for (int left = 0; left < WIDTH; left += BLOCK) {
      // z(1) is c: its terms join the queue, and push these stand-ins out. Loading c here also
      // settles the bounds checks, which in the step would cost registers.
      DoubleVector d0 = ci, d1 = ci, d2 = ci, d3 = ci, d4 = ci, d5 = ci;
      DoubleVector p0 = ci, p1 = ci, p2 = ci, p3 = ci, p4 = ci, p5 = ci;
      for (int k = 0; k < BLOCK; k += LANES) {
        DoubleVector r = fromArray(S, cr, left + k);
        d0 = d1;
        d1 = d2;
        d2 = d3;
        d3 = d4;
        d4 = d5;
        d5 = r.mul(r).sub(ci.mul(ci));
        p0 = p1;
        p1 = p2;
        p2 = p3;
        p3 = p4;
        p4 = p5;
        p5 = r.mul(ci);
      }
      for (int step = 2; step < steps; step++) {
        for (int k = 0; k < BLOCK; k += LANES) {
          if (X86) {
            // No instruction here. It has the JIT finish each turn first, which frees registers.
            VarHandle.acquireFence();
          }
          DoubleVector r = TYPE.cast(d0).add(fromArray(S, cr, left + k));
          DoubleVector p = TYPE.cast(p0);
          DoubleVector i = FUSE ? p.fma(TWO, ci) : p.mul(TWO).add(ci);
          d0 = d1;
          d1 = d2;
          d2 = d3;
          d3 = d4;
          d4 = d5;
          d5 = r.mul(r).sub(i.mul(i));
          p0 = p1;
          p1 = p2;
          p2 = p3;
          p3 = p4;
          p4 = p5;
          p5 = r.mul(i);
        }
      }
      for (int k = 0; k < BLOCK; k += LANES) {
        DoubleVector r = TYPE.cast(d0).add(fromArray(S, cr, left + k));
        DoubleVector i = FUSE ? TYPE.cast(p0).fma(TWO, ci) : TYPE.cast(p0).mul(TWO).add(ci);
        DoubleVector square = r.mul(r).add(i.mul(i));
        if (HAS_MASKS) {
          lanes |= square.compare(LE, FOUR).toLong() << (left + k);
        } else {
          square.intoArray(squares, left + k);
        }
        d0 = d1;
        d1 = d2;
        d2 = d3;
        d3 = d4;
        d4 = d5;
        p0 = p1;
        p1 = p2;
        p2 = p3;
        p3 = p4;
        p4 = p5;
      }
    }
    return lanes;
  }
}
