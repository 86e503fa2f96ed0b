package mandelbrot.internal.variant.certified;

import org.jspecify.annotations.Nullable;

/**
 * What is known of eight rows, in columns one byte wide. Columns in neither list are white.
 *
 * @param blackRuns the first column and the end of each black run, in turn
 * @param undecided the columns whose pixels must be iterated
 * @param iterated for each row, the bytes of those columns, where its mirror image can reuse them
 */
@SuppressWarnings("ArrayRecordComponent") // Strips are never compared, and lists would box.
record Strip(int[] blackRuns, int[] undecided, byte[] @Nullable [] iterated) {
  static final int ROWS = 8;

  /** Overwrites a row with its proved colours, copying from a white row and a black one. */
  void paintProved(byte[] white, byte[] black, byte[] band, int offset) {
    System.arraycopy(white, 0, band, offset, white.length);
    for (int run = 0; run < blackRuns.length; run += 2) {
      int first = blackRuns[run];
      System.arraycopy(black, 0, band, offset + first, blackRuns[run + 1] - first);
    }
  }

  /** Puts each of a row's iterated bytes in its column. */
  void paintIterated(byte[] bytes, byte[] band, int offset) {
    for (int i = 0; i < undecided.length; i++) {
      band[offset + undecided[i]] = bytes[i];
    }
  }

  /** The heap that it takes, with 16 bytes for each object's header. */
  long footprint() {
    long bytes = 128 + 4L * (blackRuns.length + undecided.length);
    for (byte[] row : iterated) {
      bytes += row == null ? 0 : 16 + row.length;
    }
    return bytes;
  }
}
