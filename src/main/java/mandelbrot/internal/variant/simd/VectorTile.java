package mandelbrot.internal.variant.simd;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LE;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops of {@link ArrayTile}, written with the Vector API. That allows what the JIT does not
 * find by itself: two steps between a load and a store, a narrow tile, and tests of whole vectors.
 *
 * <p>The JIT's time grows with the vector operations in a method, and no core can render until it
 * is done. So the methods are small, and hold too few vectors to run out of registers.
 */
final class VectorTile extends Tile {
  private static final int WIDTH = LINE;
  private static final int PART = MAX_ROWS * WIDTH + LINE;
  private static final int ZI = PART, CI = 2 * PART;

  /** Not the preferred species: with AVX but no AVX2, that is half as wide as doubles can be. */
  private static final VectorSpecies<Double> WIDEST = VectorSpecies.ofLargestShape(double.class);

  private static final VectorSpecies<Double> SPECIES =
      WIDEST.length() > WIDTH ? DoubleVector.SPECIES_512 : WIDEST;

  /** The JIT keeps the result of a comparison in a register only from four preferred lanes on. */
  private static final boolean HAS_MASKS = DoubleVector.SPECIES_PREFERRED.length() >= 4;

  /** Doubling is exact, so {@code fma(p, 2, ci)} is {@code p + p + ci} in one instruction. */
  private static final boolean FUSE = Jit.hasFma();


  private static final DoubleVector TWO = DoubleVector.broadcast(SPECIES, 2.0);
  private static final DoubleVector FOUR = DoubleVector.broadcast(SPECIES, 4.0);

  /** The collector can move the array at any time, so it is aligned anew after so many strips. */
  private static final int STRIPS_TO_ALIGN = 16;

  private int strips;

  VectorTile() {
    super(WIDTH, PART);
  }

  static int bits() {
    return SPECIES.vectorBitSize();
  }

  @Override
  void start(double[] reals, int x) {
    for (int k = 0; k < pixels; k += SPECIES.length()) {
      DoubleVector cr = fromArray(SPECIES, reals, x + (k & (WIDTH - 1)));
      DoubleVector ci = fromArray(SPECIES, state, CI + first + k);
      DoubleVector p = cr.mul(ci);
      cr.mul(cr).sub(ci.mul(ci)).add(cr).intoArray(state, first + k);
      p.add(p).add(ci).intoArray(state, ZI + first + k);
    }
  }

  @Override
  void advance(double[] reals, int x, int steps) {
    for (int lane = 0; lane < WIDTH; lane += SPECIES.length()) {
      DoubleVector cr = fromArray(SPECIES, reals, x + lane);
      for (int step = 0; step < steps; step += 2) {
        for (int k = first + lane; k < first + pixels; k += WIDTH) {
          DoubleVector r = fromArray(SPECIES, state, k), i = fromArray(SPECIES, state, ZI + k);
          DoubleVector ci = fromArray(SPECIES, state, CI + k);
          DoubleVector p = r.mul(i);
          r = r.mul(r).sub(i.mul(i)).add(cr);
          i = FUSE ? p.fma(TWO, ci) : p.add(p).add(ci);
          p = r.mul(i);
          r.mul(r).sub(i.mul(i)).add(cr).intoArray(state, k);
          (FUSE ? p.fma(TWO, ci) : p.add(p).add(ci)).intoArray(state, ZI + k);
        }
      }
    }
  }

  @Override
  boolean allAre(boolean inside) {
    if (!HAS_MASKS) {
      return super.allAre(inside);
    }
    for (int k = first; k < first + pixels; k += SPECIES.length()) {
      DoubleVector r = fromArray(SPECIES, state, k), i = fromArray(SPECIES, state, ZI + k);
      VectorMask<Double> within = r.mul(r).add(i.mul(i)).compare(LE, FOUR);
      if (inside ? !within.allTrue() : within.anyTrue()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void setRows(double[] ci, int count) {
    if (strips++ % STRIPS_TO_ALIGN == 0) {
      align();
    }
    super.setRows(ci, count);
  }

  /**
   * Vectors that straddle cache lines slow the loop by a third or more. Java does not tell where an
   * array lies, so this tries each start within a line, twice, and keeps the quickest.
   */
  private void align() {
    Arrays.fill(state, 0);
    pixels = MAX_ROWS / 2 * WIDTH;
    long leastNanos = Long.MAX_VALUE;
    int best = 0;
    for (int trial = 0; trial < 2 * LINE; trial++) {
      first = trial % LINE;
      long before = System.nanoTime();
      advance(state, 0, 32);
      long nanos = System.nanoTime() - before;
      if (nanos < leastNanos) {
        leastNanos = nanos;
        best = first;
      }
    }
    first = best;
  }
}
