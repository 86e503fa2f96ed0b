package mandelbrot.internal.render;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import mandelbrot.Contract;
import mandelbrot.internal.render.variant.simd.Tile;

/** What every kernel must do. It uses no test library, so that an emulated JVM starts soon. */
public final class KernelContract {
  private KernelContract() {}

  /**
   * The number of wrong bytes in calls with scattered columns and unrelated rows, so that each
   * meets a bad guess and stale state. A byte after the output must stay as it was.
   */
  public static int wrongBytes(Tile kernel, int size, int calls) {
    Random random = new Random(size);
    int wrong = 0;
    for (int call = 0; call < calls; call++) {
      double centre = random.nextDouble(-1, 1);
      double[] ci =
          random
              .doubles(
                  call == 0 ? kernel.maxRows() : 1 + random.nextInt(kernel.maxRows()),
                  centre - 0.02,
                  centre + 0.02)
              .toArray();
      int[] columns = random.ints(random.nextInt(20), 0, (size + 7) / 8).toArray();
      wrong += wrongBytes(size, columns, ci, out -> kernel.iterate(columns, ci, out));
    }
    return wrong;
  }

  /** The same, in one call for whole rows. */
  public static int wrongBytes(Kernel kernel, int size, double[] ci) {
    int[] columns = IntStream.range(0, (size + 7) / 8).toArray();
    return wrongBytes(size, columns, ci, out -> kernel.iterate(ci, out));
  }

  private static int wrongBytes(int size, int[] columns, double[] ci, Consumer<byte[]> kernel) {
    byte[] out = new byte[ci.length * columns.length + 1];
    Arrays.fill(out, (byte) 0x5a);
    kernel.accept(out);
    int wrong = out[out.length - 1] == 0x5a ? 0 : 1;
    for (int at = 0; at < out.length - 1; at++) {
      int bits = 0;
      for (int k = 0; k < 8; k++) {
        int x = 8 * columns[at % columns.length] + k;
        bits |=
            x < size && Contract.isBlack(2.0 * x / size - 1.5, ci[at / columns.length])
                ? 0x80 >> k
                : 0;
      }
      wrong += out[at] == (byte) bits ? 0 : 1;
    }
    return wrong;
  }
}
