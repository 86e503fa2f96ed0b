package mandelbrot.internal.render.variant.certified;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import java.util.Arrays;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.Bytes;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.Kernel;

/** Eight rows of the upper half and their mirror images, as proved and iterated columns. */
@JitHint(QUICK)
final class Strip {
  static final int ROWS = 8;

  private final int[] blackRuns;
  private final int[] columns;

  /** The iterated columns, row by row. */
  private final byte[] bytes;

  /** The row of {@link #bytes} for each of the eight rows, and then for each mirror image. */
  final byte[] rowOf = new byte[2 * ROWS];

  /**
   * Iterates the columns that no proof decided. A mirror image shares its row's pixels if their
   * imaginary parts are exact negatives. Otherwise it is iterated too.
   */
  Strip(int top, int size, Survey.Proved proved, Kernel kernel) {
    double[] ci = new double[2 * ROWS];
    int rows = 0;
    for (int row = 0; row < ROWS; row++) {
      ci[rows] = Plane.imaginary(top + row, size);
      rowOf[row] = (byte) rows++;
      double mirrorCi = Plane.imaginary(size - (top + row), size);
      if (mirrorCi != -ci[rows - 1]) {
        ci[rows++] = mirrorCi;
      }
      rowOf[ROWS + row] = (byte) (rows - 1);
    }
    blackRuns = proved.blackRuns();
    columns = proved.undecided();
    bytes = new byte[rows * columns.length];
    kernel.iterate(columns, Arrays.copyOf(ci, rows), bytes);
  }

  /** Overwrites a row with its proved colours. */
  void paintProved(byte[] band, int offset, int rowBytes) {
    Bytes.fill(band, offset, offset + rowBytes, /* black= */ false);
    for (int run = 0; run < blackRuns.length; run += 2) {
      Bytes.fill(band, offset + blackRuns[run], offset + blackRuns[run + 1], /* black= */ true);
    }
  }

  /** Puts the iterated bytes of one of the eight rows, or of its mirror image, in their columns. */
  void paintIterated(int row, boolean mirrored, byte[] band, int offset) {
    int at = columns.length * rowOf[mirrored ? ROWS + row : row];
    for (int column : columns) {
      band[offset + column] = bytes[at++];
    }
  }

  /** The heap that it takes, with its objects' headers. */
  long footprint() {
    return 128 + 4L * (blackRuns.length + columns.length) + bytes.length;
  }
}
