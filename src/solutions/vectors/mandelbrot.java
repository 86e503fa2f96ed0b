import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Mandelbrot with the Vector API; give javac and java {@code
 * --add-modules=jdk.incubator.vector}. Each step of an orbit waits for the one
 * before, so four rows of vectors go side by side.
 *
 * <p>An orbit past 2 never returns, so a block is first tested a little before
 * the step that settled the last one. NaN, where it overflows, fails the test.
 */
public final class mandelbrot implements Callable<byte[]> {
  private static final VectorSpecies<Double> WIDEST =
      VectorSpecies.ofLargestShape(double.class);
  private static final VectorSpecies<Double> S =
      WIDEST.length() > 8 ? DoubleVector.SPECIES_512 : WIDEST;
  private static final int STEPS = 50, LANES = S.length(), ROWS = 4;

  private final int n, top;
  private final double[] cr;
  private final double[] ci = new double[ROWS];
  private final double[] squares = new double[ROWS * LANES];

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
    double[] cr = new double[n + 8];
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
        while (strips.size() > (top > 40 && top + ROWS < n ? 16 * cores : 0)) {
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
    for (int row = 0; row < ROWS; row++) {
      ci[row] = 2.0 * (top + row) / n - 1.0;
    }
    boolean black = false;
    for (int x = 0, steps = 2; x < n; x += LANES) {
      steps = iterate(x, black ? STEPS : steps - steps / 8 * 2);
      black = steps == STEPS && anyInside();
      for (int row = 0; black && row < rows; row++) {
        strip[row * rowBytes + x / 8] |= (byte) (bits(row) << (-x - LANES & 7));
      }
    }
    return strip;
  }

  /** Returns the last step taken: less than 50 only if the block is white. */
  private int iterate(int x, int firstTest) {
    var c = DoubleVector.fromArray(S, cr, x);
    DoubleVector c0 = c.broadcast(ci[0]), c1 = c.broadcast(ci[1]);
    DoubleVector c2 = c.broadcast(ci[2]), c3 = c.broadcast(ci[3]);
    DoubleVector r0 = c, r1 = c, r2 = c, r3 = c;
    DoubleVector i0 = c0, i1 = c1, i2 = c2, i3 = c3;
    for (int step = 1, test = firstTest; ; test += 2) {
      for (; step < test; step++) {
        var p = r0.mul(i0);
        r0 = r0.mul(r0).sub(i0.mul(i0)).add(c);
        i0 = p.add(p).add(c0);
        p = r1.mul(i1);
        r1 = r1.mul(r1).sub(i1.mul(i1)).add(c);
        i1 = p.add(p).add(c1);
        p = r2.mul(i2);
        r2 = r2.mul(r2).sub(i2.mul(i2)).add(c);
        i2 = p.add(p).add(c2);
        p = r3.mul(i3);
        r3 = r3.mul(r3).sub(i3.mul(i3)).add(c);
        i3 = p.add(p).add(c3);
      }
      r0.mul(r0).add(i0.mul(i0)).intoArray(squares, 0);
      r1.mul(r1).add(i1.mul(i1)).intoArray(squares, LANES);
      r2.mul(r2).add(i2.mul(i2)).intoArray(squares, 2 * LANES);
      r3.mul(r3).add(i3.mul(i3)).intoArray(squares, 3 * LANES);
      if (step == STEPS || !anyInside()) {
        return step;
      }
    }
  }

  /** Not with vector masks, which the JIT cannot compile on every CPU. */
  private boolean anyInside() {
    for (int k = 0; k < ROWS * LANES; k++) {
      if (squares[k] <= 4.0) {
        return true;
      }
    }
    return false;
  }

  private int bits(int row) {
    int bits = 0;
    for (int lane = 0; lane < LANES; lane++) {
      bits = bits << 1 | (squares[row * LANES + lane] <= 4.0 ? 1 : 0);
    }
    return bits;
  }
}
