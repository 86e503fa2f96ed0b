package mandelbrot.internal.verify.diagnose.bytes;

import mandelbrot.internal.verify.diagnose.wording.Finding;

/** The contract's way to pack a row's pixels into bytes, and the usual mistakes. */
public enum Packing {
  RIGHT(""),
  SWAPPED("Black and white are swapped: a pixel that never escapes is black, which is bit 1."),
  REVERSED("The bit order is reversed: the leftmost pixel belongs in the highest bit of a byte."),
  SWAPPED_AND_REVERSED(SWAPPED.finding + " " + REVERSED.finding),
  NOT_SHIFTED(
      "The last byte of each row is not shifted left: its pixels belong in the highest bits, so"
          + " shift it by 8 - N % 8.");

  private final String finding;

  Packing(String finding) {
    this.finding = finding;
  }

  /** Describes this mistake. It is not meant for {@link #RIGHT}. */
  public Finding finding(int size) {
    return this == REVERSED && size == 8
        ? new Finding(finding, "At this size, a picture mirrored left to right looks the same.")
        : new Finding(finding);
  }

  /** The bits of a row's last byte that hold no pixel. */
  public static int padding(int size) {
    return (1 << (-size & 7)) - 1;
  }

  /** Whether it takes pixels from where the padding should be. */
  boolean movesBits() {
    return this != RIGHT && this != SWAPPED;
  }

  /** Repacks a row the right way. No bit is dropped, so a wrong guess cannot hide a stray one. */
  public void undo(byte[] row, int size) {
    int paddingBits = Integer.bitCount(padding(size));
    int last = row.length - 1;
    if (this == REVERSED || this == SWAPPED_AND_REVERSED) {
      for (int i = 0; i <= last; i++) {
        row[i] = (byte) (Integer.reverse(row[i]) >>> 24);
      }
    }
    if (this == SWAPPED || this == SWAPPED_AND_REVERSED) {
      for (int i = 0; i < last; i++) {
        row[i] = (byte) ~row[i];
      }
      row[last] ^= (byte) (0xff << paddingBits);
    }
    if (this == NOT_SHIFTED) {
      int bits = row[last] & 0xff;
      row[last] = (byte) (bits << paddingBits | bits >> (8 - paddingBits));
    }
  }
}
