package mandelbrot.internal.verify.diagnose.pixels;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Some of an output's pixels with their colours: all that it is offered while they fit, and then an
 * even share of them. A pixel is packed into a long, since there may be a million.
 */
final class PixelSample {
  private final int capacity;
  private final SplittableRandom random = new SplittableRandom(0);
  private long[] pixels = new long[64];
  private int kept;
  private int shuffled;
  private long offered;

  /** About one pixel in this many is kept. */
  private long keepOneIn;

  private long toSkip;

  PixelSample(int capacity, long keepOneIn) {
    this.capacity = capacity;
    this.keepOneIn = keepOneIn;
  }

  /** A white pixel. */
  static long at(int x, int y) {
    return (long) y << 32 | (long) x << 1;
  }

  static int x(long pixel) {
    return (int) pixel >>> 1;
  }

  static int y(long pixel) {
    return (int) (pixel >>> 32);
  }

  static boolean isBlack(long pixel) {
    return (pixel & 1) != 0;
  }

  /** Offers those of the 64 pixels from column {@code x} on whose bits are set in {@code which}. */
  void offer(int x, int y, long which, long colours) {
    int count = Long.bitCount(which);
    offered += count;
    if (count <= toSkip) {
      toSkip -= count;
      return;
    }
    for (long left = which; left != 0; left ^= Long.highestOneBit(left)) {
      if (toSkip-- == 0) {
        int bit = Long.numberOfLeadingZeros(left);
        keep(x + bit, y, colours << bit < 0);
      }
    }
  }

  private void keep(int x, int y, boolean black) {
    if (kept == capacity) {
      kept /= 2;
      for (int i = 0; i < kept; i++) {
        pixels[i] = pixels[2 * i];
      }
      keepOneIn *= 2;
    } else if (kept == pixels.length) {
      pixels = Arrays.copyOf(pixels, 2 * kept);
    }
    pixels[kept++] = at(x, y) | (black ? 1 : 0);
    // Gaps of one length could all land in the same few columns.
    toSkip = random.nextLong(2 * keepOneIn - 1);
  }

  long offered() {
    return offered;
  }

  int kept() {
    return kept;
  }

  /** In an order that is random but fixed, so the first few are a fair sample too. */
  long get(int index) {
    for (; shuffled <= index; shuffled++) {
      int other = random.nextInt(shuffled, kept);
      long pixel = pixels[other];
      pixels[other] = pixels[shuffled];
      pixels[shuffled] = pixel;
    }
    return pixels[index];
  }
}
