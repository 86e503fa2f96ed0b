package mandelbrot.internal.variant.simd;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LE;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * SIMD with the Vector API. That allows what the JIT does not find by itself: orbits that stay in
 * registers from one test to the next, a narrow tile, and tests of whole vectors.
 *
 * <p>A step must wait for the one before, so four rows go side by side. More would gain little, and
 * cost much: the JIT's time grows with the vector operations in a method, and no core can render
 * until it is done.
 */
final class VectorTile extends Tile {
  static final int WIDTH = 8;
  private static final int PART = MAX_ROWS * WIDTH;
  private static final int ZI = PART, CI = 2 * PART;

  /** Not the preferred species: with AVX but no AVX2, that is half as wide as doubles can be. */
  private static final VectorSpecies<Double> WIDEST = VectorSpecies.ofLargestShape(double.class);

  private static final VectorSpecies<Double> S =
      WIDEST.length() > WIDTH ? DoubleVector.SPECIES_512 : WIDEST;

  private static final int LANES = S.length();

  /**
   * A cast to this tells the JIT the class of a vector that a loop has changed. Without it, the JIT
   * must first watch hundreds of slow calls to find out.
   */
  private static final Class<? extends DoubleVector> TYPE = DoubleVector.zero(S).getClass();

  /** The JIT keeps the result of a comparison in a register only from four preferred lanes on. */
  private static final boolean HAS_MASKS = DoubleVector.SPECIES_PREFERRED.length() >= 4;

  /** Doubling is exact, so {@code fma(p, 2, ci)} is {@code p + p + ci} in one instruction. */
  private static final boolean FUSE = Jit.hasFma();

  private static final DoubleVector TWO = DoubleVector.broadcast(S, 2.0);
  private static final DoubleVector FOUR = DoubleVector.broadcast(S, 4.0);

  VectorTile() {
    super(WIDTH, PART);
  }

  static int bits() {
    return S.vectorBitSize();
  }

  @Override
  void advance(double[] reals, int x, int from, int to) {
    // A fresh orbit is read from c, whose real part is the same in every row.
    double[] zr = from == 1 ? reals : state;
    int down = from == 1 ? 0 : WIDTH, zi = from == 1 ? CI : ZI;
    for (int top = 0; top < pixels; top += 4 * WIDTH) {
      for (int lane = 0; lane < WIDTH; lane += LANES) {
        int k0 = top + lane, k1 = k0 + WIDTH, k2 = k1 + WIDTH, k3 = k2 + WIDTH;
        int at = from == 1 ? x + lane : k0;
        DoubleVector cr = fromArray(S, reals, x + lane);
        DoubleVector ci0 = fromArray(S, state, CI + k0), ci1 = fromArray(S, state, CI + k1);
        DoubleVector ci2 = fromArray(S, state, CI + k2), ci3 = fromArray(S, state, CI + k3);
        DoubleVector r0 = fromArray(S, zr, at), i0 = fromArray(S, state, zi + k0);
        DoubleVector r1 = fromArray(S, zr, at + down), i1 = fromArray(S, state, zi + k1);
        DoubleVector r2 = fromArray(S, zr, at + 2 * down), i2 = fromArray(S, state, zi + k2);
        DoubleVector r3 = fromArray(S, zr, at + 3 * down), i3 = fromArray(S, state, zi + k3);
        for (int step = from; step < to; step++) {
          DoubleVector a0 = TYPE.cast(r0), b0 = TYPE.cast(i0), p0 = a0.mul(b0);
          r0 = a0.mul(a0).sub(b0.mul(b0)).add(cr);
          i0 = FUSE ? p0.fma(TWO, ci0) : p0.add(p0).add(ci0);
          DoubleVector a1 = TYPE.cast(r1), b1 = TYPE.cast(i1), p1 = a1.mul(b1);
          r1 = a1.mul(a1).sub(b1.mul(b1)).add(cr);
          i1 = FUSE ? p1.fma(TWO, ci1) : p1.add(p1).add(ci1);
          DoubleVector a2 = TYPE.cast(r2), b2 = TYPE.cast(i2), p2 = a2.mul(b2);
          r2 = a2.mul(a2).sub(b2.mul(b2)).add(cr);
          i2 = FUSE ? p2.fma(TWO, ci2) : p2.add(p2).add(ci2);
          DoubleVector a3 = TYPE.cast(r3), b3 = TYPE.cast(i3), p3 = a3.mul(b3);
          r3 = a3.mul(a3).sub(b3.mul(b3)).add(cr);
          i3 = FUSE ? p3.fma(TWO, ci3) : p3.add(p3).add(ci3);
        }
        TYPE.cast(r0).intoArray(state, k0);
        TYPE.cast(i0).intoArray(state, ZI + k0);
        TYPE.cast(r1).intoArray(state, k1);
        TYPE.cast(i1).intoArray(state, ZI + k1);
        TYPE.cast(r2).intoArray(state, k2);
        TYPE.cast(i2).intoArray(state, ZI + k2);
        TYPE.cast(r3).intoArray(state, k3);
        TYPE.cast(i3).intoArray(state, ZI + k3);
      }
    }
  }

  @Override
  boolean allAre(boolean inside) {
    if (!HAS_MASKS) {
      return super.allAre(inside);
    }
    for (int k = 0; k < pixels; k += LANES) {
      DoubleVector r = fromArray(S, state, k), i = fromArray(S, state, ZI + k);
      VectorMask<Double> within = r.mul(r).add(i.mul(i)).compare(LE, FOUR);
      if (inside ? !within.allTrue() : within.anyTrue()) {
        return false;
      }
    }
    return true;
  }
}
