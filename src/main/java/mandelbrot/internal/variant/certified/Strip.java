package mandelbrot.internal.variant.certified;

/**
 * Eight rows and their mirror images, in columns one byte wide. Columns in neither list are white.
 *
 * @param blackRuns the first column and the end of each black run, in turn
 * @param columns those that were iterated and have black pixels
 * @param bytes theirs, column by column: one for each row of the tile that iterated them
 * @param tileRows which row of that tile serves each of the eight rows, and then each mirror image
 */
@SuppressWarnings("ArrayRecordComponent") // Strips are never compared, and lists would box.
record Strip(int[] blackRuns, int[] columns, byte[] bytes, byte[] tileRows) {
  static final int ROWS = 8;

  /** Overwrites a row with its proved colours, copying from a white row and a black one. */
  void paintProved(byte[] white, byte[] black, byte[] band, int offset) {
    System.arraycopy(white, 0, band, offset, white.length);
    for (int run = 0; run < blackRuns.length; run += 2) {
      int first = blackRuns[run];
      System.arraycopy(black, 0, band, offset + first, blackRuns[run + 1] - first);
    }
  }

  /** Puts the iterated bytes of one of the eight rows, or of its mirror image, in their columns. */
  void paintIterated(int row, boolean mirrored, byte[] band, int offset) {
    int at = tileRows[mirrored ? ROWS + row : row];
    int height = bytes.length / Math.max(1, columns.length);
    for (int column : columns) {
      band[offset + column] = bytes[at];
      at += height;
    }
  }

  /** The heap that it takes, with its objects' headers. */
  long footprint() {
    return 128 + 4L * (blackRuns.length + columns.length) + bytes.length;
  }
}
