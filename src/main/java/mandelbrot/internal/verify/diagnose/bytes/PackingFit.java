package mandelbrot.internal.verify.diagnose.bytes;

import java.io.IOException;
import java.util.Arrays;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.capture.CapturedOutput;

/**
 * The packing that fits a raster best. It is chosen first and on a sample, so that any further
 * mistake can be sought in the picture that the program meant.
 *
 * @param misses how many of the sampled pixels are wrong when read like this
 */
public record PackingFit(Packing packing, long misses) {
  /** A smaller picture fits too many explanations to be worth testing any. */
  public static final int SMALLEST = 7;

  private static final int SAMPLED_PIXELS = 250_000;
  private static final int SAMPLED_BYTES_OF_A_ROW = 1024;

  /** Reads the whole raster in that layout. */
  public static PackingFit of(CapturedOutput output, RowLayout layout) throws IOException {
    RasterReader raster = new RasterReader(output, layout);
    int size = output.size();
    long rows = Math.min(size, output.length() / Pbm.rowBytes(size));
    Packing[] packings = Packing.values();
    long[] misses = new long[packings.length];
    boolean[] strays = new boolean[packings.length];
    byte[] row = new byte[Pbm.rowBytes(size)];
    int last = row.length - 1;
    int byteStep = 1 + last / SAMPLED_BYTES_OF_A_ROW;
    long rowStep = 1 + rows * size / byteStep / SAMPLED_PIXELS;
    int first = raster.surplusPerRow() < 0 ? last - 1 : last;
    for (int y = 0; raster.next(row); y++) {
      if (y % rowStep == 0) {
        byte[] expected = expected(y, size, first, byteStep);
        for (int p = 0; p < packings.length; p++) {
          byte[] undone = Arrays.copyOf(row, row.length);
          packings[p].undo(undone, size);
          strays[p] |= packings[p].movesBits() && (undone[last] & Packing.padding(size)) != 0;
          undone[last] &= (byte) ~Packing.padding(size);
          for (int i = first; i >= 0; i -= byteStep) {
            misses[p] += Integer.bitCount((undone[i] ^ expected[i]) & 0xff);
          }
        }
      }
    }
    PackingFit best = new PackingFit(Packing.RIGHT, misses[0]);
    for (int p = 1; p < packings.length && size >= SMALLEST; p++) {
      // It must explain so much more than the right packing that it cannot be chance.
      if (!strays[p] && 10 * misses[p] < misses[0] && misses[p] < best.misses) {
        best = new PackingFit(packings[p], misses[p]);
      }
    }
    return best;
  }

  private static byte[] expected(int y, int size, int first, int byteStep) {
    byte[] row = new byte[Pbm.rowBytes(size)];
    double ci = Plane.imaginary(y, size);
    for (int i = first; i >= 0; i -= byteStep) {
      for (int x = 8 * i; x < Math.min(size, 8 * i + 8); x++) {
        row[i] |= (byte) (Plane.isBlack(Plane.real(x, size), ci) ? Pbm.bit(x) : 0);
      }
    }
    return row;
  }
}
