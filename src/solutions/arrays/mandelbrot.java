import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Mandelbrot in SIMD, with no vectors in the source. The orbits of a tile lie
 * in an array, and the JIT vectorises the plain loop that takes them further.
 *
 * <p>An orbit past 2 never returns, so a tile goes on until all have escaped.
 * The early ones overflow to NaN meanwhile, for which {@code <= 4.0} is false.
 */
public final class mandelbrot implements Callable<byte[]> {
  private static final int STEPS = 50;
  private static final int WIDTH = 32, ROWS = 16, PIXELS = WIDTH * ROWS;

  // At constant distances in one array, the JIT sees that the parts do not
  // overlap. Exactly 4 KB apart, a processor would think that they might.
  private static final int ZI = PIXELS + 40, CR = 2 * ZI, CI = 3 * ZI;

  /** Doubling is exact, so it may be fused. Only real FMA keeps NaN's bits. */
  private static final boolean FUSE = Double.doubleToRawLongBits(
      Math.fma(Double.longBitsToDouble(-1), 1, 1)) == -1;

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
    double[] cr = new double[n + WIDTH];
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
    byte[] strip = new byte[Math.min(ROWS, n - top) * ((n + 7) / 8)];
    double[] tile = new double[4 * ZI];
    for (int row = 0; row < ROWS; row++) {
      int at = CI + row * WIDTH;
      Arrays.fill(tile, at, at + WIDTH, 2.0 * (top + row) / n - 1.0);
    }
    for (int x = 0; x < n; x += WIDTH) {
      if (iterate(tile, x)) {
        pack(tile, strip, x / 8);
      }
    }
    return strip;
  }

  /** Takes the tile to the last step, or returns false if it is all white. */
  private boolean iterate(double[] tile, int x) {
    for (int row = 0; row < ROWS; row++) {
      System.arraycopy(cr, x, tile, CR + row * WIDTH, WIDTH);
    }
    stepFromC(tile);
    for (int step = 2, escaped = 0; step < STEPS; step += 2) {
      escaped = skip(false, tile, escaped);
      if (escaped == PIXELS) {
        return false;
      }
      stepTwice(tile);
    }
    return true;
  }

  private static void stepFromC(double[] tile) {
    for (int k = 0; k < PIXELS; k++) {
      double cr = tile[CR + k], ci = tile[CI + k];
      tile[k] = (cr * cr - ci * ci) + cr;
      tile[ZI + k] = 2 * (cr * ci) + ci;
    }
  }

  /** The first step gives -zr: alike steps would keep this loop scalar. */
  private static void stepTwice(double[] tile) {
    for (int k = 0; k < PIXELS; k++) {
      double r = tile[k], i = tile[ZI + k], c = tile[CR + k], ci = tile[CI + k];
      double neg = (i * i - r * r) - c;
      i = FUSE ? Math.fma(r * i, 2, ci) : 2 * (r * i) + ci;
      tile[k] = (neg * neg - i * i) + c;
      tile[ZI + k] = FUSE ? Math.fma(neg * i, -2, ci) : ci - 2 * (neg * i);
    }
  }

  /** Goes on from pixel k past all that are inside, or all that are not. */
  private static int skip(boolean inside, double[] tile, int k) {
    while (k < PIXELS && isInside(tile, k) == inside) {
      k++;
    }
    return k;
  }

  private void pack(double[] tile, byte[] strip, int left) {
    int rows = Math.min(ROWS, n - top), rowBytes = (n + 7) / 8;
    boolean black = skip(true, tile, 0) == PIXELS;
    for (int b = 0; b < Math.min(WIDTH / 8, rowBytes - left); b++) {
      for (int row = 0; row < rows; row++) {
        int at = row * WIDTH + 8 * b;
        strip[row * rowBytes + left + b] = black ? -1 : eight(tile, at);
      }
    }
  }

  private static byte eight(double[] tile, int first) {
    int bits = 0;
    for (int k = 0; k < 8; k++) {
      bits = bits << 1 | (isInside(tile, first + k) ? 1 : 0);
    }
    return (byte) bits;
  }

  private static boolean isInside(double[] tile, int k) {
    return tile[k] * tile[k] + tile[ZI + k] * tile[ZI + k] <= 4.0;
  }
}
