package mandelbrot.internal.render;

/**
 * The loop in which a variant spends its time. It works in columns of eight pixels, one byte of the
 * picture wide. An instance belongs to one picture size, and serves one thread.
 */
public interface Kernel {
  /** Every kernel takes at least this many rows at once. */
  int ROWS = 16;

  /**
   * Iterates those columns in each row, and assigns {@code out[row * columns.length + i]} the
   * pixels of {@code columns[i]}.
   *
   * @param ci the imaginary part of each row
   */
  void iterate(int[] columns, double[] ci, byte[] out);

  /** A kernel like this one, for another thread. It shares only what never changes. */
  Kernel copy();

  /** The most rows that it takes at once. */
  default int maxRows() {
    return ROWS;
  }
}
