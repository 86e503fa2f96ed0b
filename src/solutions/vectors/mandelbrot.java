import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.invoke.VarHandle;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Mandelbrot with the Vector API; give javac and java {@code
 * --add-modules=jdk.incubator.vector}. Each step of an orbit waits for the one
 * before, so four vectors go side by side. They queue for one copy of the step,
 * which is soon compiled; the JIT unrolls their turns, and the moves vanish.
 *
 * <p>An orbit past 2 never returns, so a block is tested once, at a step
 * guessed from the last one. NaN, where it overflows, fails the test.
 */
public final class mandelbrot implements Callable<byte[]> {
  private static final VectorSpecies<Double> WIDEST =
      VectorSpecies.ofLargestShape(double.class);

  /** A block of four vectors must be whole bytes, and fit an int. */
  private static final VectorSpecies<Double> S =
      WIDEST.length() > 8 ? DoubleVector.SPECIES_512
      : WIDEST.length() < 2 ? DoubleVector.SPECIES_128 : WIDEST;

  private static final int STEPS = 50, ROWS = 16;
  private static final int LANES = S.length(), BLOCK = 4 * LANES;
  private static final DoubleVector TWO = DoubleVector.broadcast(S, 2);

  /** Elsewhere, the JIT cannot get the bits of a comparison quickly. */
  private static final boolean HAS_MASKS = Runtime.version().feature() > 17
      && DoubleVector.SPECIES_PREFERRED.length() >= 4;

  /** Doubling is exact, so it may be fused. Only real FMA keeps NaN's bits. */
  private static final boolean FUSE = Double.doubleToRawLongBits(
      Math.fma(Double.longBitsToDouble(-1), 1, 1)) == -1;

  private final int n, top;
  private final double[] cr, squares = new double[BLOCK];

  private mandelbrot(int n, double[] cr, int top) {
    this.n = n;
    this.cr = cr;
    this.top = top;
  }

  /** Paints strips on all cores, and writes them in order. */
  public static void main(String[] args) throws Exception {
    int n = args.length == 1 ? Integer.parseInt(args[0]) : 0;
    if (n < 1) {
      throw new IllegalArgumentException("give the size N, such as 200");
    }
    // Points past the row's end escape at once, which pads it with 0 bits.
    double[] cr = new double[n + BLOCK];
    for (int x = 0; x < cr.length; x++) {
      cr[x] = x < n ? 2.0 * x / n - 1.5 : 4.0;
    }
    int cores = Runtime.getRuntime().availableProcessors();
    ExecutorService pool = Executors.newFixedThreadPool(cores);
    // Unlike System.out, this stream throws when it cannot write.
    try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
      // The first + between strings would cost the JVM some 20 ms.
      String size = Integer.toString(n);
      String header = String.join("", "P4\n", size, " ", size, "\n");
      out.write(header.getBytes(StandardCharsets.US_ASCII));
      Queue<Future<byte[]>> strips = new ArrayDeque<>();
      for (int top = 0; top < n; top += ROWS) {
        strips.add(pool.submit(new mandelbrot(n, cr, top)));
        // A short queue bounds the memory. At first it is empty: vectors crawl
        // until they are compiled, and the compiler needs the other cores.
        while (strips.size() > (top > 0 && top + ROWS < n ? 16 * cores : 0)) {
          out.write(strips.remove().get());
        }
      }
    } finally {
      pool.shutdownNow();
    }
  }

  @Override
  public byte[] call() {
    int rows = Math.min(ROWS, n - top), rowBytes = (n + 7) / 8;
    byte[] strip = new byte[rows * rowBytes];
    double[] ci = new double[rows];
    for (int row = 0; row < rows; row++) {
      ci[row] = 2.0 * (top + row) / n - 1.0;
    }
    for (int x = 0, steps = 2; x < n; x += BLOCK) {
      for (int row = 0; row < rows; ) {
        int bits = inside(cr, x, ci[row], steps);
        if (bits != 0 && steps < STEPS) {
          steps = Math.min(STEPS, steps + 1 + steps / 4); // Too early: again.
          continue;
        }
        steps -= bits == 0 && row == 0 && steps > 2 ? 1 + steps / 4 : 0;
        bits = Integer.reverse(bits);
        for (int at = row++ * rowBytes + x / 8; bits != 0; bits <<= 8) {
          strip[at++] = (byte) (bits >> 24);
        }
      }
    }
    return strip;
  }

  /**
   * A bit for each orbit that is within 2 at that step, the first lowest. As a
   * field, cr would be read again after every fence.
   */
  private int inside(double[] cr, int x, double imaginary, int steps) {
    DoubleVector ci = DoubleVector.broadcast(S, imaginary);
    DoubleVector r0 = ci, r1 = ci, r2 = ci, r3 = ci;
    DoubleVector i0 = ci, i1 = ci, i2 = ci, i3 = ci;
    for (int k = 0; k < BLOCK; k += LANES) {
      r0 = r1; r1 = r2; r2 = r3; r3 = DoubleVector.fromArray(S, cr, x + k);
    }
    for (int step = 1; step < steps; step++) {
      for (int k = 0; k < BLOCK; k += LANES) {
        if (LANES == 4) {
          // Has the JIT finish each turn first, since AVX has few registers.
          VarHandle.acquireFence();
        }
        DoubleVector c = DoubleVector.fromArray(S, cr, x + k), p = r0.mul(i0);
        DoubleVector r = r0.mul(r0).sub(i0.mul(i0)).add(c);
        DoubleVector i = FUSE ? p.fma(TWO, ci) : p.add(p).add(ci);
        r0 = r1; r1 = r2; r2 = r3; r3 = r;
        i0 = i1; i1 = i2; i2 = i3; i3 = i;
      }
    }
    int bits = 0;
    for (int k = 0; k < BLOCK; k += LANES) {
      DoubleVector square = r0.mul(r0).add(i0.mul(i0));
      if (HAS_MASKS) {
        bits |= (int) square.compare(VectorOperators.LE, 4.0).toLong() << k;
      } else {
        square.intoArray(squares, k);
      }
      r0 = r1; r1 = r2; r2 = r3;
      i0 = i1; i1 = i2; i2 = i3;
    }
    for (int k = 0; !HAS_MASKS && k < BLOCK; k++) {
      bits |= squares[k] <= 4.0 ? 1 << k : 0;
    }
    return bits;
  }
}
