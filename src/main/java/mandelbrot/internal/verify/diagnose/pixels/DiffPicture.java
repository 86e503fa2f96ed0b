package mandelbrot.internal.verify.diagnose.pixels;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import mandelbrot.internal.contract.Pbm;

/**
 * A map of where pixels differ: the set in grey, and in red each cell that holds a wrong pixel.
 * Rings go around those, so that a single one catches the eye.
 */
public final class DiffPicture {
  private static final int SIDE = 1000;
  private static final int RING_RADIUS = 14;
  private static final int RING_WIDTH = 2;

  /** Keeps a ring whole at the picture's edge, which is where c = -i lies. */
  private static final int MARGIN = 20;

  private static final int PAPER = 0xeeeeee;
  private static final int WHITE = 0xffffff;
  private static final int GREY = 0xb4b4b4;
  private static final int RED = 0xe00000;

  private final int size;
  private final int cells;
  private final int[] firstPixels;
  private final BitSet black = new BitSet();
  private final BitSet wrong = new BitSet();

  DiffPicture(int size) {
    this.size = size;
    cells = Math.min(size, SIDE);
    firstPixels = new int[cells + 1];
    Arrays.setAll(firstPixels, cell -> (int) (((long) cell * size + cells - 1) / cells));
  }

  /** Takes a row of the output and the same row of the reference. */
  void add(int y, byte[] got, byte[] expected) {
    int rowStart = cell(y) * cells;
    if (y == firstPixels[cell(y)]) {
      addGrey(rowStart, expected);
    }
    // Most cells are right, or red already, so this leaps over both.
    for (int column = 0; ; ) {
      column = wrong.nextClearBit(rowStart + column) - rowStart;
      int x = column < cells ? nextDifference(got, expected, firstPixels[column]) : size;
      if (x >= size) {
        return;
      }
      column = cell(x);
      wrong.set(rowStart + column);
    }
  }

  private void addGrey(int rowStart, byte[] expected) {
    for (int column = 0; column < cells; column++) {
      int x = firstPixels[column];
      if ((expected[x / 8] & Pbm.bit(x)) != 0) {
        black.set(rowStart + column);
      }
    }
  }

  /** The first pixel from {@code x} on that differs, or else one past the picture. */
  private int nextDifference(byte[] got, byte[] expected, int x) {
    int at = x / 8;
    int bits = (got[at] ^ expected[at]) & 0xff >> x % 8;
    if (bits == 0) {
      int gap = Arrays.mismatch(got, at + 1, got.length, expected, at + 1, got.length);
      if (gap < 0) {
        return size;
      }
      at += 1 + gap;
      bits = (got[at] ^ expected[at]) & 0xff;
    }
    return 8 * at + Integer.numberOfLeadingZeros(bits) - 24;
  }

  private int cell(int pixel) {
    return (int) ((long) pixel * cells / size);
  }

  /** Whether a viewer would show no wrong pixel. */
  public boolean isEmpty() {
    return wrong.isEmpty();
  }

  /** The bytes of a PNG file about 1000 pixels a side. */
  public byte[] png() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // Given a plain stream, ImageIO would want a temporary file.
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(draw(), "png", out);
    }
    return bytes.toByteArray();
  }

  private BufferedImage draw() {
    int zoom = SIDE / cells;
    int side = cells * zoom + 2 * MARGIN;
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        int column = Math.floorDiv(x - MARGIN, zoom);
        int row = Math.floorDiv(y - MARGIN, zoom);
        image.setRGB(x, y, colour(column, row));
      }
    }
    // A cell wider than a ring needs none, and rings that overlapped would hide the cells.
    BitSet ringed = new BitSet();
    for (int i = wrong.nextSetBit(0); i >= 0 && zoom < RING_RADIUS; i = wrong.nextSetBit(i + 1)) {
      int x = MARGIN + i % cells * zoom + zoom / 2;
      int y = MARGIN + i / cells * zoom + zoom / 2;
      if (!ringed.get(y * side + x)) {
        ring(image, x, y);
        for (int near = y; near <= y + 2 * RING_RADIUS; near++) {
          int left = Math.max(0, x - 2 * RING_RADIUS);
          ringed.set(near * side + left, near * side + Math.min(side, x + 2 * RING_RADIUS));
        }
      }
    }
    return image;
  }

  private int colour(int column, int row) {
    if (column < 0 || row < 0 || column >= cells || row >= cells) {
      return PAPER;
    }
    if (wrong.get(row * cells + column)) {
      return RED;
    }
    return black.get(row * cells + column) ? GREY : WHITE;
  }

  private static void ring(BufferedImage image, int x, int y) {
    for (int dy = -RING_RADIUS; dy <= RING_RADIUS; dy++) {
      for (int dx = -RING_RADIUS; dx <= RING_RADIUS; dx++) {
        long distance = Math.round(Math.hypot(dx, dy));
        if (distance <= RING_RADIUS && distance > RING_RADIUS - RING_WIDTH) {
          image.setRGB(x + dx, y + dy, RED);
        }
      }
    }
  }
}
