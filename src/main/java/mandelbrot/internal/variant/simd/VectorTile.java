package mandelbrot.internal.variant.simd;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LE;

import java.lang.invoke.VarHandle;
import java.util.Set;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import mandelbrot.internal.image.Plane;

/**
 * SIMD with the Vector API. That allows what the JIT does not find by itself: orbits that stay in
 * registers from the first step to the test, and a test of whole vectors.
 *
 * <p>A step must wait for the one before, so a block of several vectors goes side by side. But the
 * JIT's time grows with the vector operations in the source, and no core can render until it is
 * done. So the step is written once, and the vectors queue for it: the first takes its turn, the
 * others move up, and it joins them at the back. The JIT unrolls the turns, and the moves vanish.
 */
final class VectorTile extends Tile {
  static final int WIDTH = 48;

  /** Not the preferred species: with AVX but no AVX2, that is half as wide as doubles can be. */
  private static final VectorSpecies<Double> WIDEST = VectorSpecies.ofLargestShape(double.class);

  private static final VectorSpecies<Double> S =
      WIDEST.length() > 8 ? DoubleVector.SPECIES_512 : WIDEST;

  private static final int LANES = S.length();

  private static final boolean X86 =
      Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));

  /** Six vectors keep a core busiest, but before AVX-512, x86 has registers for only four. */
  private static final boolean SIX = LANES == 8 || !X86;

  private static final int BLOCK = (SIX ? 6 : 4) * LANES;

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
  private int guess = 2;

  static int bits() {
    return S.vectorBitSize();
  }

  @Override
  public int columns() {
    return WIDTH / 8;
  }

  /**
   * A row is tested only once, at a step that is guessed from the row before. If that was too early
   * it starts again, since going on would need more registers. In each tile the guess falls until
   * that happens. A wrong guess costs time, never a pixel.
   */
  @Override
  public boolean iterate(double[] cr, int x) {
    long any = 0;
    boolean falling = true;
    for (int row = 0; row < rows; ) {
      long lanes = lanesInside(cr, x, ci[row], guess);
      long inside = HAS_MASKS ? Long.reverse(lanes) : inside(squares, 0, WIDTH);
      falling &= inside == 0;
      if (inside != 0 && guess < Plane.STEPS) {
        guess = Math.min(Plane.STEPS, guess + 1 + guess / 4);
      } else {
        bits[row++] = inside;
        any |= inside;
        guess = falling ? Math.max(2, guess - 1 - guess / 4) : guess;
      }
    }
    return any != 0;
  }

  /**
   * A bit for each orbit of a row that is inside at z(steps), the first lowest. Without masks it
   * fills {@link #squares} instead. It is one method because a call would put vectors on the heap.
   */
  long lanesInside(double[] cr, int x, double imaginary, int steps) {
    DoubleVector ci = TYPE.cast(DoubleVector.broadcast(S, imaginary));
    long lanes = 0;
    for (int left = 0; left < WIDTH; left += BLOCK) {
      // z(1) is c: the real parts join the queue, and push these stand-ins out.
      DoubleVector r0 = ci, r1 = ci, r2 = ci, r3 = ci, r4 = ci, r5 = ci;
      DoubleVector i0 = ci, i1 = ci, i2 = ci, i3 = ci, i4 = ci, i5 = ci;
      for (int k = 0; k < BLOCK; k += LANES) {
        DoubleVector r = fromArray(S, cr, x + left + k);
        r0 = r1;
        r1 = r2;
        r2 = r3;
        r3 = SIX ? r4 : r;
        r4 = r5;
        r5 = r;
      }
      for (int step = 1; step < steps; step++) {
        for (int k = 0; k < BLOCK; k += LANES) {
          if (X86) {
            // No instruction here. It has the JIT finish each turn first, which frees registers.
            VarHandle.acquireFence();
          }
          DoubleVector a = TYPE.cast(r0), b = TYPE.cast(i0), p = a.mul(b);
          DoubleVector r = a.mul(a).sub(b.mul(b)).add(fromArray(S, cr, x + left + k));
          DoubleVector i = FUSE ? p.fma(TWO, ci) : p.add(p).add(ci);
          r0 = r1;
          r1 = r2;
          r2 = r3;
          r3 = SIX ? r4 : r;
          r4 = r5;
          r5 = r;
          i0 = i1;
          i1 = i2;
          i2 = i3;
          i3 = SIX ? i4 : i;
          i4 = i5;
          i5 = i;
        }
      }
      for (int k = 0; k < BLOCK; k += LANES) {
        DoubleVector a = TYPE.cast(r0), b = TYPE.cast(i0), square = a.mul(a).add(b.mul(b));
        if (HAS_MASKS) {
          lanes |= square.compare(LE, FOUR).toLong() << (left + k);
        } else {
          square.intoArray(squares, left + k);
        }
        r0 = r1;
        r1 = r2;
        r2 = r3;
        r3 = r4;
        r4 = r5;
        i0 = i1;
        i1 = i2;
        i2 = i3;
        i3 = i4;
        i4 = i5;
      }
    }
    return lanes;
  }
}
