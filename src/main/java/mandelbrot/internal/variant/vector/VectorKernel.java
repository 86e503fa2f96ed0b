package mandelbrot.internal.variant.vector;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.render.RowKernel;

/**
 * The idea of {@code unrolled-doubles}, with a vector in place of each double: a block of four
 * vectors is iterated together, and tested for escape as seldom as possible.
 *
 * <p>Neighbouring blocks need nearly the same number of steps. So a block first takes as many as
 * the one before it, untested, and most blocks are tested just once.
 *
 * <p>Stepping and testing are separate methods that meet only in two small arrays. In one method,
 * C2 would share the squares between them, run out of registers, and take far longer to compile.
 */
final class VectorKernel implements RowKernel {
  /** Static and final, or the JIT cannot turn vectors into registers. */
  private static final VectorSpecies<Double> SPECIES = species();

  private static final int LANES = SPECIES.length();

  /** Four vectors hide the latency of a step; more would spill from AVX2's 16 registers. */
  private static final int BLOCK = 4 * LANES;

  /** Without the instruction a fused multiply-add is very slow. On x86 it came with 256 bits. */
  private static final boolean HAS_FMA =
      LANES >= 4 || System.getProperty("os.arch", "").equals("aarch64");

  /** On Java 17, {@code VectorMask.toLong} is a loop over a boxed mask. */
  private static final boolean FAST_TO_LONG = Runtime.version().feature() > 17;

  private static final double[] LANE_BITS = {1, 2, 4, 8, 16, 32, 64, 128};

  private final double[] zr = new double[BLOCK];
  private final double[] zi = new double[BLOCK];
  private final double[] ciBlock = new double[BLOCK];

  /** The CPU's preferred width. Tests set the property to run the widths that their CPU lacks. */
  private static VectorSpecies<Double> species() {
    int bits =
        Integer.getInteger(
            "mandelbrot.vector.bits", DoubleVector.SPECIES_PREFERRED.vectorBitSize());
    if (bits >= 512) {
      return DoubleVector.SPECIES_512;
    }
    return bits >= 256 ? DoubleVector.SPECIES_256 : DoubleVector.SPECIES_128;
  }

  static int bits() {
    return SPECIES.vectorBitSize();
  }

  @Override
  public void iterate(double[] cr, int bytes, double ci, byte[] out, int offset) {
    Arrays.fill(ciBlock, ci);
    int step = 2;
    for (int x = 0; x < 8 * bytes; x += BLOCK) {
      advance(cr, x, ci, cr, x, ciBlock, step - 1);
      int inside = inside();
      while (inside != 0 && step < Plane.STEPS) {
        int more = Math.min(Plane.STEPS - step, 1 + step / 4);
        advance(cr, x, ci, zr, 0, zi, more);
        step += more;
        inside = inside();
      }
      // Lane 0 is the lowest bit of a mask, but the highest bit of a PBM byte.
      int pixels = Integer.reverse(inside);
      for (int i = 0; i < BLOCK / 8 && x / 8 + i < bytes; i++) {
        out[offset + x / 8 + i] = (byte) (pixels >>> (24 - 8 * i));
      }
      if (inside == 0) {
        step = Math.max(2, step - spareSteps());
      }
    }
  }

  /** Runs both vector methods on made-up points, for {@link WarmUp}. */
  void rehearse(int steps) {
    advance(ciBlock, 0, 0, zr, 0, zi, steps);
    inside();
  }

  /**
   * Takes the orbits in {@code fromR} and {@code fromI} further, into {@link #zr} and {@link #zi}.
   */
  private void advance(
      double[] cr, int x, double rowCi, double[] fromR, int at, double[] fromI, int steps) {
    DoubleVector ci = DoubleVector.broadcast(SPECIES, rowCi);
    DoubleVector two = DoubleVector.broadcast(SPECIES, 2.0);
    DoubleVector c0 = load(cr, x, 0), r0 = load(fromR, at, 0), i0 = load(fromI, 0, 0);
    DoubleVector c1 = load(cr, x, 1), r1 = load(fromR, at, 1), i1 = load(fromI, 0, 1);
    DoubleVector c2 = load(cr, x, 2), r2 = load(fromR, at, 2), i2 = load(fromI, 0, 2);
    DoubleVector c3 = load(cr, x, 3), r3 = load(fromR, at, 3), i3 = load(fromI, 0, 3);
    for (int step = 0; step < steps; step++) {
      DoubleVector p0 = r0.mul(i0), p1 = r1.mul(i1), p2 = r2.mul(i2), p3 = r3.mul(i3);
      r0 = r0.mul(r0).sub(i0.mul(i0)).add(c0);
      r1 = r1.mul(r1).sub(i1.mul(i1)).add(c1);
      r2 = r2.mul(r2).sub(i2.mul(i2)).add(c2);
      r3 = r3.mul(r3).sub(i3.mul(i3)).add(c3);
      // Doubling is exact, so this is the one place where fusing does not change the rounding.
      i0 = HAS_FMA ? p0.fma(two, ci) : p0.add(p0).add(ci);
      i1 = HAS_FMA ? p1.fma(two, ci) : p1.add(p1).add(ci);
      i2 = HAS_FMA ? p2.fma(two, ci) : p2.add(p2).add(ci);
      i3 = HAS_FMA ? p3.fma(two, ci) : p3.add(p3).add(ci);
    }
    r0.intoArray(zr, 0);
    r1.intoArray(zr, LANES);
    r2.intoArray(zr, 2 * LANES);
    r3.intoArray(zr, 3 * LANES);
    i0.intoArray(zi, 0);
    i1.intoArray(zi, LANES);
    i2.intoArray(zi, 2 * LANES);
    i3.intoArray(zi, 3 * LANES);
  }

  private static DoubleVector load(double[] array, int start, int vector) {
    return DoubleVector.fromArray(SPECIES, array, start + vector * LANES);
  }

  /** A bit for each orbit of the block that has not escaped. */
  private int inside() {
    int bits = 0;
    for (int at = 0; at < BLOCK; at += LANES) {
      DoubleVector r = load(zr, at, 0), i = load(zi, at, 0);
      VectorMask<Double> mask = r.mul(r).add(i.mul(i)).compare(VectorOperators.LE, 4.0);
      if (FAST_TO_LONG) {
        bits |= (int) mask.toLong() << at;
      } else {
        DoubleVector weights = DoubleVector.zero(SPECIES).blend(load(LANE_BITS, 0, 0), mask);
        bits |= (int) weights.reduceLanes(VectorOperators.ADD) << at;
      }
    }
    return bits;
  }

  /**
   * Guesses how many steps ago a white block escaped, from how far out its two ends are: past 2, an
   * orbit roughly squares with each step. A wrong guess costs time, never a pixel.
   */
  private int spareSteps() {
    double first = zr[0] * zr[0] + zi[0] * zi[0];
    double last = zr[BLOCK - 1] * zr[BLOCK - 1] + zi[BLOCK - 1] * zi[BLOCK - 1];
    if (first < 36 || last < 36) {
      return 0;
    }
    return first < 1e30 || last < 1e30 ? 1 : 4;
  }
}
