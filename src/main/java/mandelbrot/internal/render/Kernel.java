package mandelbrot.internal.render;

/**
 * The loop in which a variant spends its time. An instance belongs to one picture size, and serves
 * one thread.
 */
public interface Kernel {
  /** Every kernel takes at least this many rows at once. */
  int ROWS = 16;

  /** Overwrites the start of {@code out} with a row of the picture for each imaginary part. */
  void iterate(double[] ci, byte[] out);

  /** A kernel like this one, for another thread. It shares only what never changes. */
  Kernel copy();

  /** The most rows that it takes at once. */
  default int maxRows() {
    return ROWS;
  }
}
