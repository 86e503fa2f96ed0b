package mandelbrot.internal.render.variant.cuda;

import mandelbrot.internal.contract.Pbm;

/**
 * How the picture is cut into bands, and how many of them are under way at once.
 *
 * @param slots the bands under way, each with a stream and buffers of its own
 */
record Layout(int size, int bandRows, int slots) {
  /** Enough to fill a large GPU, yet quick to copy: no computing overlaps the last band's copy. */
  private static final int BAND_BYTES = 2 << 20;

  /** Enough queued work to keep the GPU busy while the host checks and writes. */
  private static final int MAX_SLOTS = 8;

  /** The best layout within a bound, which must hold at least one row. */
  static Layout within(int size, long bytes) {
    int rowBytes = Pbm.rowBytes(size);
    long affordableRows = bytes / rowBytes;
    int bestRows = Math.min(size, BAND_BYTES / rowBytes);
    int bandRows = (int) Math.min(bestRows, Math.max(1, affordableRows / MAX_SLOTS));
    int bands = (size + bandRows - 1) / bandRows;
    return new Layout(size, bandRows, (int) Math.min(Math.min(MAX_SLOTS, bands), affordableRows));
  }

  int bands() {
    return (size + bandRows - 1) / bandRows;
  }

  int bandBytes() {
    return bandRows * Pbm.rowBytes(size);
  }

  /** What it takes on the GPU, and again on the host. */
  long bytes() {
    return (long) slots * bandBytes();
  }
}
