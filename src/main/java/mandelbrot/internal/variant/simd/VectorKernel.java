package mandelbrot.internal.variant.simd;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LE;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The idea of {@code unrolled-doubles}, with a vector in place of each double: a block of six
 * vectors is iterated side by side, and tested for escape once, at a step that the caller guesses.
 *
 * <p>The loop holds each orbit half way through a step, as d = zr·zr − zi·zi and p = zr·zi. Both
 * are used up before their successors exist, so they stay in their registers. With zr and zi, a new
 * value is ready while the old one is still needed, and C2 copies and spills to keep both.
 *
 * <p>The arithmetic is one method, without helpers: C2 stops inlining those in a method this large,
 * and a vector that crosses a call becomes an object on the heap.
 */
final class VectorKernel {
  /** Static and final, or the JIT cannot turn vectors into registers. */
  private static final VectorSpecies<Double> SPECIES = species();

  private static final int LANES = SPECIES.length();

  /** Pixels in a block. Fewer than six vectors leave the units waiting, and seven gain nothing. */
  static final int BLOCK = 6 * LANES;

  /** The earliest step at which a block can be tested, since the loop runs at least once. */
  static final int FEWEST_STEPS = 3;

  private static final boolean ARM = System.getProperty("os.arch", "").equals("aarch64");

  /**
   * Before AVX-512, x86 has 16 vector registers, and the orbits take 12. So c is read from memory
   * in every step, behind a fence. On x86 that is no instruction, but C2 moves no load across it,
   * and so finishes with one orbit's registers before it starts on the next.
   */
  private static final boolean FEW_REGISTERS = !ARM && LANES < 8;

  /** Without the instruction a fused multiply-add is very slow. On x86 it came with 256 bits. */
  private static final boolean HAS_FMA = ARM || LANES >= 4;

  /**
   * On AVX2 every other orbit adds twice instead, which gives AMD's separate adders their share.
   */
  private static final boolean FUSE_ALL = HAS_FMA && !FEW_REGISTERS;

  /** C2 boxes a mask to get its bits on Java 17, and any mask of two lanes on x86. */
  private static final boolean FAST_MASKS = Runtime.version().feature() > 17 && (ARM || LANES > 2);

  private static final double[] TWOS = {2, 2, 2, 2, 2, 2, 2, 2};

  /** Read in turn: a load across two cache lines is slow, and with AVX2 at most one of them is. */
  private final double[] ciTwice = new double[2 * LANES];

  private final double[] squares = new double[BLOCK];
  private final int lastStep;

  /** A pixel that is inside at {@code lastStep} is black. */
  VectorKernel(int lastStep) {
    this.lastStep = lastStep;
  }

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

  static int blocksFor(int bytes) {
    return (8 * bytes + BLOCK - 1) / BLOCK;
  }

  static int bytesFor(int blocks) {
    return (blocks * BLOCK + 7) / 8;
  }

  void startRow(double ci) {
    Arrays.fill(ciTwice, ci);
  }

  /**
   * Paints the row's blocks from {@code first} up to {@code end}. Point k of {@code cr} becomes bit
   * k of {@code row}, counted from the lowest bit of the first byte.
   *
   * @param steps for each block, the step at which to test it, from {@link #FEWEST_STEPS} on
   * @return the first block that its step left undecided, or {@code end}
   */
  @SuppressWarnings("checkstyle:MethodLength") // It cannot be split: see the class comment.
  int paint(double[] cr, int[] steps, int first, int end, byte[] row) {
    // A field would be read again after each fence.
    double[] ciTwice = this.ciTwice;
    DoubleVector two = fromArray(SPECIES, TWOS, 0);
    DoubleVector four = two.add(two);
    for (int block = first; block < end; block++) {
      int x = block * BLOCK;
      // The mask shows C2 that the loop is short, and needs no pauses for the garbage collector.
      int testedStep = steps[block] & 63;

      // z(1) is c.
      DoubleVector ci = fromArray(SPECIES, ciTwice, 0);
      DoubleVector ciSquared = ci.mul(ci);
      DoubleVector r = fromArray(SPECIES, cr, x);
      DoubleVector d0 = r.mul(r).sub(ciSquared);
      DoubleVector p0 = r.mul(ci);
      r = fromArray(SPECIES, cr, x + LANES);
      DoubleVector d1 = r.mul(r).sub(ciSquared);
      DoubleVector p1 = r.mul(ci);
      r = fromArray(SPECIES, cr, x + 2 * LANES);
      DoubleVector d2 = r.mul(r).sub(ciSquared);
      DoubleVector p2 = r.mul(ci);
      r = fromArray(SPECIES, cr, x + 3 * LANES);
      DoubleVector d3 = r.mul(r).sub(ciSquared);
      DoubleVector p3 = r.mul(ci);
      r = fromArray(SPECIES, cr, x + 4 * LANES);
      DoubleVector d4 = r.mul(r).sub(ciSquared);
      DoubleVector p4 = r.mul(ci);
      r = fromArray(SPECIES, cr, x + 5 * LANES);
      DoubleVector d5 = r.mul(r).sub(ciSquared);
      DoubleVector p5 = r.mul(ci);

      // As this runs at least once, the bounds checks above serve for it too.
      int step = 2;
      do {
        if (FEW_REGISTERS) {
          VarHandle.acquireFence();
        }
        r = d0.add(fromArray(SPECIES, cr, x));
        ci = fromArray(SPECIES, ciTwice, 0);
        // Doubling is exact, so this is the one place where fusing does not change the rounding.
        DoubleVector i0 = FUSE_ALL ? p0.fma(two, ci) : p0.add(p0).add(ci);
        d0 = r.mul(r).sub(i0.mul(i0));
        p0 = r.mul(i0);
        if (FEW_REGISTERS) {
          VarHandle.acquireFence();
        }
        r = d1.add(fromArray(SPECIES, cr, x + LANES));
        ci = fromArray(SPECIES, ciTwice, LANES);
        DoubleVector i1 = HAS_FMA ? p1.fma(two, ci) : p1.add(p1).add(ci);
        d1 = r.mul(r).sub(i1.mul(i1));
        p1 = r.mul(i1);
        if (FEW_REGISTERS) {
          VarHandle.acquireFence();
        }
        r = d2.add(fromArray(SPECIES, cr, x + 2 * LANES));
        ci = fromArray(SPECIES, ciTwice, 0);
        DoubleVector i2 = FUSE_ALL ? p2.fma(two, ci) : p2.add(p2).add(ci);
        d2 = r.mul(r).sub(i2.mul(i2));
        p2 = r.mul(i2);
        if (FEW_REGISTERS) {
          VarHandle.acquireFence();
        }
        r = d3.add(fromArray(SPECIES, cr, x + 3 * LANES));
        ci = fromArray(SPECIES, ciTwice, LANES);
        DoubleVector i3 = HAS_FMA ? p3.fma(two, ci) : p3.add(p3).add(ci);
        d3 = r.mul(r).sub(i3.mul(i3));
        p3 = r.mul(i3);
        if (FEW_REGISTERS) {
          VarHandle.acquireFence();
        }
        r = d4.add(fromArray(SPECIES, cr, x + 4 * LANES));
        ci = fromArray(SPECIES, ciTwice, 0);
        DoubleVector i4 = FUSE_ALL ? p4.fma(two, ci) : p4.add(p4).add(ci);
        d4 = r.mul(r).sub(i4.mul(i4));
        p4 = r.mul(i4);
        if (FEW_REGISTERS) {
          VarHandle.acquireFence();
        }
        r = d5.add(fromArray(SPECIES, cr, x + 5 * LANES));
        ci = fromArray(SPECIES, ciTwice, LANES);
        DoubleVector i5 = HAS_FMA ? p5.fma(two, ci) : p5.add(p5).add(ci);
        d5 = r.mul(r).sub(i5.mul(i5));
        p5 = r.mul(i5);
      } while (++step < testedStep);

      if (FEW_REGISTERS) {
        VarHandle.acquireFence();
      }
      ci = fromArray(SPECIES, ciTwice, 0);
      r = d0.add(fromArray(SPECIES, cr, x));
      DoubleVector i = FUSE_ALL ? p0.fma(two, ci) : p0.add(p0).add(ci);
      DoubleVector square0 = r.mul(r).add(i.mul(i));
      r = d1.add(fromArray(SPECIES, cr, x + LANES));
      i = HAS_FMA ? p1.fma(two, ci) : p1.add(p1).add(ci);
      DoubleVector square1 = r.mul(r).add(i.mul(i));
      r = d2.add(fromArray(SPECIES, cr, x + 2 * LANES));
      i = FUSE_ALL ? p2.fma(two, ci) : p2.add(p2).add(ci);
      DoubleVector square2 = r.mul(r).add(i.mul(i));
      r = d3.add(fromArray(SPECIES, cr, x + 3 * LANES));
      i = HAS_FMA ? p3.fma(two, ci) : p3.add(p3).add(ci);
      DoubleVector square3 = r.mul(r).add(i.mul(i));
      r = d4.add(fromArray(SPECIES, cr, x + 4 * LANES));
      i = FUSE_ALL ? p4.fma(two, ci) : p4.add(p4).add(ci);
      DoubleVector square4 = r.mul(r).add(i.mul(i));
      r = d5.add(fromArray(SPECIES, cr, x + 5 * LANES));
      i = HAS_FMA ? p5.fma(two, ci) : p5.add(p5).add(ci);
      DoubleVector square5 = r.mul(r).add(i.mul(i));

      long inside;
      if (FAST_MASKS) {
        inside = square0.compare(LE, four).toLong();
        inside |= square1.compare(LE, four).toLong() << LANES;
        inside |= square2.compare(LE, four).toLong() << (2 * LANES);
        inside |= square3.compare(LE, four).toLong() << (3 * LANES);
        inside |= square4.compare(LE, four).toLong() << (4 * LANES);
        inside |= square5.compare(LE, four).toLong() << (5 * LANES);
      } else {
        square0.intoArray(squares, 0);
        square1.intoArray(squares, LANES);
        square2.intoArray(squares, 2 * LANES);
        square3.intoArray(squares, 3 * LANES);
        square4.intoArray(squares, 4 * LANES);
        square5.intoArray(squares, 5 * LANES);
        inside = 0;
        for (int k = BLOCK - 1; k >= 0; k--) {
          inside = 2 * inside + (squares[k] <= 4.0 ? 1 : 0);
        }
      }

      int at = block * (BLOCK / 8);
      long bits = inside;
      if (LANES == 2) {
        // These blocks are a byte and a half, so every other one starts inside a byte.
        at = x / 8;
        bits = x % 8 == 0 ? inside : (inside << 4) | (row[at] & 0xf);
      }
      for (int k = 0; k < (BLOCK + 7) / 8; k++) {
        row[at + k] = (byte) (bits >>> (8 * k));
      }
      if (inside != 0 && testedStep < lastStep) {
        return block;
      }
    }
    return end;
  }
}
