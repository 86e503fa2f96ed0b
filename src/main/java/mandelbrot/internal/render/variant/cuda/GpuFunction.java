package mandelbrot.internal.render.variant.cuda;

import static mandelbrot.internal.render.variant.cuda.DriverException.check;

import com.sun.jna.Memory;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import mandelbrot.internal.render.RenderException;

/** The function {@code band} of mandelbrot.cu, as Java sees it. */
final class GpuFunction {
  private static final String PTX = "/mandelbrot/mandelbrot.ptx";

  /** The same as in mandelbrot.cu. */
  static final int TILE_ROWS = 32;

  /** A block occupies its multiprocessor until its slowest warp ends, so blocks are small. */
  private static final int BLOCK_COLUMNS = 128;

  private static final int ARGUMENTS = 4;
  private static final long VALUES = 8L * ARGUMENTS;

  private final Driver driver;
  private final long function;

  /** A pointer to each argument, and then the arguments, 8 bytes apart. */
  private final Memory arguments = new Memory(2 * VALUES);

  GpuFunction(Context context) throws DriverException, IOException {
    driver = context.driver;
    function = context.loadFunction(ptx(), "band");
    for (long at = 0; at < VALUES; at += 8) {
      arguments.setPointer(at, arguments.share(VALUES + at));
    }
  }

  /** Queues the computing of some rows into device memory at {@code out}. */
  void launch(long stream, long out, int size, int firstRow, int rows) throws DriverException {
    arguments.setLong(VALUES, out);
    arguments.setInt(VALUES + 8, size);
    arguments.setInt(VALUES + 16, firstRow);
    arguments.setInt(VALUES + 24, rows);
    int across = (size + BLOCK_COLUMNS - 1) / BLOCK_COLUMNS;
    int down = (rows + TILE_ROWS - 1) / TILE_ROWS;
    check(
        driver,
        "cuLaunchKernel",
        driver.cuLaunchKernel(
            function, across, down, 1, BLOCK_COLUMNS, 1, 1, 0, stream, arguments, null));
  }

  private static byte[] ptx() throws IOException {
    try (InputStream in = GpuFunction.class.getResourceAsStream(PTX)) {
      if (in == null) {
        throw new RenderException("this build lacks the GPU kernel " + PTX, null);
      }
      byte[] text = in.readAllBytes();
      return Arrays.copyOf(text, text.length + 1);
    }
  }
}
