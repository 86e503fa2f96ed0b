package mandelbrot.internal.variant.vector;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import mandelbrot.internal.image.Plane;
import mandelbrot.internal.render.RowKernel;

/**
 * The idea of {@code unrolled-doubles}, with a vector in place of each double: a block of five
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

  /** Four vectors leave the units waiting; with six, orbits spill from AVX2's 16 registers. */
  private static final int BLOCK = 5 * LANES;

  /** Without the instruction a fused multiply-add is very slow. On x86 it came with 256 bits. */
  private static final boolean HAS_FMA =
      LANES >= 4 || System.getProperty("os.arch", "").equals("aarch64");

  /**
   * Fusing saves an operation but takes a register. With only 16, two of the five orbits add twice
   * instead: C2 then keeps them all in registers, and AMD's separate adders get their share.
   */
  private static final boolean FUSE_ALL = HAS_FMA && LANES != 4;

  /** On Java 17, {@code VectorMask.toLong} is a loop over a boxed mask. */
  private static final boolean FAST_TO_LONG = Runtime.version().feature() > 17;

  private static final double[] TWOS = {2, 2, 2, 2, 2, 2, 2, 2};
  private static final double[] LANE_BITS = {1, 2, 4, 8, 16, 32, 64, 128};

  private final double[] zr = new double[BLOCK];
  private final double[] zi = new double[BLOCK];
  private final double[] ciBlock = new double[BLOCK];

  /** The step at which the next block is first tested. */
  private int guess;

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
    guess = 2;
    // A block is not a whole number of bytes, so its pixels queue up here, from the highest bit.
    long queue = 0;
    int queued = 0;
    int end = offset + bytes;
    for (int x = 0, at = offset; at < end; x += BLOCK) {
      queue |= Long.reverse(block(cr, x)) >>> queued;
      for (queued += BLOCK; queued >= 8 && at < end; queued -= 8) {
        out[at++] = (byte) (queue >>> 56);
        queue <<= 8;
      }
    }
  }

  /** A bit for each black pixel of the block that starts at column x, from the lowest bit. */
  private long block(double[] cr, int x) {
    int step = guess;
    advance(cr, x, cr, x, ciBlock, step - 1);
    long inside = inside();
    while (inside != 0 && step < Plane.STEPS) {
      int more = Math.min(Plane.STEPS - step, 1 + step / 8);
      advance(cr, x, zr, 0, zi, more);
      step += more;
      inside = inside();
    }
    guess = inside == 0 ? Math.max(2, step - spareSteps()) : step;
    return inside;
  }

  /** Runs both vector methods on made-up points, for {@link WarmUp}. */
  void rehearse(int steps) {
    advance(ciBlock, 0, zr, 0, zi, steps);
    inside();
  }

  /**
   * Takes the orbits in {@code fromR} and {@code fromI} further, into {@link #zr} and {@link #zi}.
   * It calls no helper: this large a method is past the limit at which C2 stops inlining those, and
   * a vector that crosses a call is boxed.
   */
  private void advance(double[] cr, int x, double[] fromR, int at, double[] fromI, int steps) {
    // Loaded, not broadcast: C2 would repeat a broadcast in every step to save a register.
    DoubleVector ci = DoubleVector.fromArray(SPECIES, ciBlock, 0);
    DoubleVector two = DoubleVector.fromArray(SPECIES, TWOS, 0);
    DoubleVector c0 = DoubleVector.fromArray(SPECIES, cr, x);
    DoubleVector c1 = DoubleVector.fromArray(SPECIES, cr, x + LANES);
    DoubleVector c2 = DoubleVector.fromArray(SPECIES, cr, x + 2 * LANES);
    DoubleVector c3 = DoubleVector.fromArray(SPECIES, cr, x + 3 * LANES);
    DoubleVector c4 = DoubleVector.fromArray(SPECIES, cr, x + 4 * LANES);
    DoubleVector r0 = DoubleVector.fromArray(SPECIES, fromR, at);
    DoubleVector r1 = DoubleVector.fromArray(SPECIES, fromR, at + LANES);
    DoubleVector r2 = DoubleVector.fromArray(SPECIES, fromR, at + 2 * LANES);
    DoubleVector r3 = DoubleVector.fromArray(SPECIES, fromR, at + 3 * LANES);
    DoubleVector r4 = DoubleVector.fromArray(SPECIES, fromR, at + 4 * LANES);
    DoubleVector i0 = DoubleVector.fromArray(SPECIES, fromI, 0);
    DoubleVector i1 = DoubleVector.fromArray(SPECIES, fromI, LANES);
    DoubleVector i2 = DoubleVector.fromArray(SPECIES, fromI, 2 * LANES);
    DoubleVector i3 = DoubleVector.fromArray(SPECIES, fromI, 3 * LANES);
    DoubleVector i4 = DoubleVector.fromArray(SPECIES, fromI, 4 * LANES);
    // The long stride keeps C2 from unrolling the loop, which would put one orbit's steps in a
    // row instead of side by side.
    for (int k = 0; k < 256 * steps; k += 256) {
      DoubleVector p0 = r0.mul(i0);
      r0 = r0.mul(r0).sub(i0.mul(i0)).add(c0);
      // Doubling is exact, so this is the one place where fusing does not change the rounding.
      i0 = FUSE_ALL ? p0.fma(two, ci) : p0.add(p0).add(ci);
      DoubleVector p1 = r1.mul(i1);
      r1 = r1.mul(r1).sub(i1.mul(i1)).add(c1);
      i1 = HAS_FMA ? p1.fma(two, ci) : p1.add(p1).add(ci);
      DoubleVector p2 = r2.mul(i2);
      r2 = r2.mul(r2).sub(i2.mul(i2)).add(c2);
      i2 = FUSE_ALL ? p2.fma(two, ci) : p2.add(p2).add(ci);
      DoubleVector p3 = r3.mul(i3);
      r3 = r3.mul(r3).sub(i3.mul(i3)).add(c3);
      i3 = HAS_FMA ? p3.fma(two, ci) : p3.add(p3).add(ci);
      DoubleVector p4 = r4.mul(i4);
      r4 = r4.mul(r4).sub(i4.mul(i4)).add(c4);
      i4 = HAS_FMA ? p4.fma(two, ci) : p4.add(p4).add(ci);
    }
    r0.intoArray(zr, 0);
    i0.intoArray(zi, 0);
    r1.intoArray(zr, LANES);
    i1.intoArray(zi, LANES);
    r2.intoArray(zr, 2 * LANES);
    i2.intoArray(zi, 2 * LANES);
    r3.intoArray(zr, 3 * LANES);
    i3.intoArray(zi, 3 * LANES);
    r4.intoArray(zr, 4 * LANES);
    i4.intoArray(zi, 4 * LANES);
  }

  /** A bit for each orbit of the block that has not escaped. */
  private long inside() {
    long bits = 0;
    for (int at = 0; at < BLOCK; at += LANES) {
      DoubleVector r = DoubleVector.fromArray(SPECIES, zr, at);
      DoubleVector i = DoubleVector.fromArray(SPECIES, zi, at);
      VectorMask<Double> mask = r.mul(r).add(i.mul(i)).compare(VectorOperators.LE, 4.0);
      if (FAST_TO_LONG) {
        bits |= mask.toLong() << at;
      } else {
        DoubleVector weights = DoubleVector.fromArray(SPECIES, LANE_BITS, 0);
        DoubleVector chosen = DoubleVector.zero(SPECIES).blend(weights, mask);
        bits |= (long) chosen.reduceLanes(VectorOperators.ADD) << at;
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
    if (first < 1e6 || last < 1e6) {
      return 1;
    }
    return first < 1e100 || last < 1e100 ? 3 : 8;
  }
}
