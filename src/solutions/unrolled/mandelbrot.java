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

/**
 * Mandelbrot in scalar doubles. Each step of an orbit waits for the one before,
 * so four orbits go side by side to keep the processor busy.
 *
 * <p>An orbit past 2 never returns, so it is enough to test now and then. It
 * overflows to infinity and NaN meanwhile, and {@code <= 4.0} fails for both.
 */
public final class mandelbrot implements Callable<byte[]> {
  private static final int STEPS = 50, ROWS = 16;

  /** Most white pixels are gone by z(8), and 7 such strides reach z(50). */
  private static final int STRIDE = 7;

  /** Doubling is exact, so fma(p, 2, ci) is p + p + ci in one instruction. */
  private static final boolean FUSE = hasFma();

  private final int n, top;
  private final double[] cr;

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
        // A short queue bounds the memory, whatever the size.
        while (strips.size() > (top + ROWS < n ? 16 * cores : 0)) {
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
    for (int row = 0; row < rows; row++) {
      paintRow(2.0 * (top + row) / n - 1.0, strip, row * rowBytes);
    }
    return strip;
  }

  private void paintRow(double ci, byte[] strip, int offset) {
    int right = 0;
    for (int x = 0; x < n; x += 8) {
      // Next to a black pixel, early tests would be wasted.
      int stride = right == 0 ? STRIDE : STEPS - 1;
      int left = fourPixels(x, ci, stride);
      right = fourPixels(x + 4, ci, stride);
      strip[offset + x / 8] = (byte) (left << 4 | right);
    }
  }

  private int fourPixels(int x, double ci, int stride) {
    double c0 = cr[x], c1 = cr[x + 1], c2 = cr[x + 2], c3 = cr[x + 3];
    double r0 = c0, r1 = c1, r2 = c2, r3 = c3;
    double i0 = ci, i1 = ci, i2 = ci, i3 = ci;
    int inside = 0b1111;
    for (int step = 1; step < STEPS && inside != 0; step += stride) {
      for (int k = 0; k < stride; k++) {
        double p0 = r0 * i0, p1 = r1 * i1, p2 = r2 * i2, p3 = r3 * i3;
        r0 = (r0 * r0 - i0 * i0) + c0;
        r1 = (r1 * r1 - i1 * i1) + c1;
        r2 = (r2 * r2 - i2 * i2) + c2;
        r3 = (r3 * r3 - i3 * i3) + c3;
        i0 = FUSE ? Math.fma(p0, 2.0, ci) : p0 + p0 + ci;
        i1 = FUSE ? Math.fma(p1, 2.0, ci) : p1 + p1 + ci;
        i2 = FUSE ? Math.fma(p2, 2.0, ci) : p2 + p2 + ci;
        i3 = FUSE ? Math.fma(p3, 2.0, ci) : p3 + p3 + ci;
      }
      inside = bit(r0, i0) << 3 | bit(r1, i1) << 2;
      inside |= bit(r2, i2) << 1 | bit(r3, i3);
    }
    return inside;
  }

  private static int bit(double zr, double zi) {
    // The abs changes no square. It stops the JIT from sharing these squares
    // with the next step's, for which it has too few registers.
    double r = Math.abs(zr), i = Math.abs(zi);
    return r * r + i * i <= 4.0 ? 1 : 0;
  }

  /** Without that instruction Java makes BigDecimals, which use up memory. */
  private static boolean hasFma() {
    long free = Runtime.getRuntime().freeMemory();
    for (int call = 0; call < 5000; call++) {
      if (Math.fma(1e300, 1e-300, 1e-300) < 0
          || Runtime.getRuntime().freeMemory() != free) {
        return false;
      }
    }
    return true;
  }
}
