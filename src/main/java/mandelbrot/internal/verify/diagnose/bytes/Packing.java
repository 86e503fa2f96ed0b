package mandelbrot.internal.verify.diagnose.bytes;

import java.io.IOException;
import java.util.List;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.diagnose.findings.Fault;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.findings.Finding.Claim;

/** The contract's way to pack a row's pixels into bytes, and the usual mistakes. */
public enum Packing {
  RIGHT,
  SWAPPED,
  REVERSED,
  SWAPPED_AND_REVERSED,
  NOT_SHIFTED;

  /** A smaller picture fits too many explanations to be worth testing any. */
  public static final int SMALLEST = 7;

  private static final int SAMPLED_PIXELS = 250_000;
  private static final int SAMPLED_BYTES_OF_A_ROW = 1024;

  /** A packing, and how many of the sampled pixels are wrong when they are read like that. */
  public record Reading(Packing packing, long misses) {}

  /**
   * The packing that fits a raster best. It is chosen first and on a sample, so that any further
   * mistake can be sought in the picture that the program meant.
   */
  public static Reading bestFit(CapturedOutput output, RowLayout layout) throws IOException {
    RasterReader raster = new RasterReader(output, layout);
    int size = output.size();
    long rows = Math.min(size, output.length() / Pbm.rowBytes(size));
    Packing[] packings = values();
    long[] misses = new long[packings.length];
    boolean[] strays = new boolean[packings.length];
    byte[] row = new byte[Pbm.rowBytes(size)];
    byte[] expected = new byte[row.length];
    int last = row.length - 1;
    int byteStep = 1 + last / SAMPLED_BYTES_OF_A_ROW;
    long rowStep = 1 + rows * size / byteStep / SAMPLED_PIXELS;
    int first = layout.surplusPerRow() < 0 ? last - 1 : last;
    for (int y = 0; raster.next(row); y++) {
      if (y % rowStep == 0) {
        for (int i = first; i >= 0; i -= byteStep) {
          expected[i] = Plane.pixels(i, y, size);
        }
        for (int p = 0; p < packings.length; p++) {
          byte[] undone = row.clone();
          packings[p].undo(undone, size);
          strays[p] |= packings[p].movesBits() && (undone[last] & padding(size)) != 0;
          undone[last] &= (byte) ~padding(size);
          for (int i = first; i >= 0; i -= byteStep) {
            misses[p] += Integer.bitCount((undone[i] ^ expected[i]) & 0xff);
          }
        }
      }
    }
    Reading best = new Reading(RIGHT, misses[0]);
    for (int p = 1; p < packings.length && size >= SMALLEST; p++) {
      // It must explain so much more than the right packing that it cannot be chance.
      if (!strays[p] && 10 * misses[p] < misses[0] && misses[p] < best.misses) {
        best = new Reading(packings[p], misses[p]);
      }
    }
    return best;
  }

  public List<Finding> findings(int size) {
    Finding mirrored =
        Fault.REVERSED
            .found("At this size, a picture mirrored left to right looks the same.")
            .as(Claim.POSSIBLE);
    return switch (this) {
      case RIGHT -> List.of();
      case SWAPPED -> List.of(Fault.SWAPPED.found());
      case REVERSED -> List.of(size == 8 ? mirrored : Fault.REVERSED.found());
      case SWAPPED_AND_REVERSED -> List.of(Fault.SWAPPED.found(), Fault.REVERSED.found());
      case NOT_SHIFTED -> List.of(Fault.NOT_SHIFTED.found());
    };
  }

  /** The bits of a row's last byte that hold no pixel. */
  public static int padding(int size) {
    return (1 << (-size & 7)) - 1;
  }

  /** Whether it takes pixels from where the padding should be. */
  private boolean movesBits() {
    return this != RIGHT && this != SWAPPED;
  }

  /** Repacks a row the right way. No bit is dropped, so a wrong choice cannot hide a stray one. */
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
