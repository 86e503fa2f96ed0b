package mandelbrot.internal.output;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Compresses a raster into a zlib stream (RFC 1950 and 1951). The JDK's deflater searches for every
 * kind of repetition, which takes many times as long as drawing. This one knows only runs of one
 * byte, and a large picture is little else.
 */
final class RunDeflater {
  // Deflate's symbols are the 256 bytes, the end, and then the lengths of runs.
  private static final int END = 256, LONGEST = 285;
  private static final int MIN_RUN = 3, MAX_RUN = 258;

  /**
   * The bits of a byte's Huffman code, by how often the colour changes within it. With the widths
   * of the other symbols they use up all codes exactly, as decoders require.
   */
  private static final int[] WIDTH_BY_CHANGES = {3, 6, 8, 10, 11, 11, 11, 11};

  private static final int ADLER_MODULUS = 65521;

  private final int[] widths = new int[LONGEST + 1];
  private final int[] codes = new int[LONGEST + 1];
  private final ByteBuffer out;
  private long bits;
  private int bitCount;

  // The checksum, Adler-32, is the sum of the bytes and the sum of those sums.
  private long sum = 1;
  private long sumOfSums;

  /** The buffer must have room for 256 bytes now, and for twice as many as each call is given. */
  RunDeflater(ByteBuffer out) {
    this.out = out.order(ByteOrder.LITTLE_ENDIAN);
    Arrays.fill(widths, 8);
    for (int value = 0; value < END; value++) {
      widths[value] = WIDTH_BY_CHANGES[Integer.bitCount((value ^ value >> 1) & 0x7f)];
    }
    widths[END] = 9;
    widths[LONGEST] = 3;
    // Codes count up through the symbols, the shortest first.
    for (int width = 1, code = 0; width <= 11; width++, code *= 2) {
      for (int symbol = 0; symbol < widths.length; symbol++) {
        if (widths[symbol] == width) {
          codes[symbol] = reversed(code++, width);
        }
      }
    }
    writeHeader();
  }

  private void writeHeader() {
    put(0x0178, 16); // zlib's own
    put(0b101, 3); // the only block, which brings its own codes
    put(widths.length - 257, 5);
    put(2 - 1, 5); // two codes for distances, of which we use the first
    put(19 - 4, 4); // The widths have a code too: four bits each, without its three abbreviations.
    for (int i = 0; i < 19; i++) {
      put(i < 3 ? 0 : 4, 3);
    }
    for (int i = 0; i < widths.length + 2; i++) {
      put(reversed(i < widths.length ? widths[i] : 1, 4), 4);
    }
  }

  void write(byte[] bytes) {
    for (int at = 0, last = bytes.length - 1; at <= last; ) {
      // Set against itself one byte on, the array differs where a run ends.
      int repeats = Arrays.mismatch(bytes, at, last, bytes, at + 1, last + 1);
      int count = 1 + (repeats < 0 ? last - at : repeats);
      writeRun(bytes[at] & 0xff, count);
      at += count;
    }
    sum %= ADLER_MODULUS;
    sumOfSums %= ADLER_MODULUS;
  }

  private void writeRun(int value, int count) {
    sumOfSums += count * sum + value * (count * (count + 1L) / 2);
    sum += (long) value * count;
    put(codes[value], widths[value]);
    int left = count - 1;
    // Each length is followed by its distance, a single 0 for "the byte before".
    for (; left >= MAX_RUN; left -= MAX_RUN) {
      put(codes[LONGEST], widths[LONGEST] + 1);
    }
    if (left >= MIN_RUN) {
      // The symbol gives a length's three highest bits, and the rest follow as they are.
      int length = left - MIN_RUN;
      int rest = Math.max(0, 29 - Integer.numberOfLeadingZeros(length));
      int symbol = END + 1 + 4 * rest + (length >> rest);
      put(codes[symbol], widths[symbol]);
      put(length % (1 << rest), rest + 1);
    } else {
      for (; left > 0; left--) {
        put(codes[value], widths[value]);
      }
    }
  }

  void finish() {
    put(codes[END], widths[END]);
    for (; bitCount > 0; bitCount -= 8, bits >>= 8) {
      out.put((byte) bits);
    }
    out.order(ByteOrder.BIG_ENDIAN).putShort((short) sumOfSums).putShort((short) sum);
  }

  /** Deflate fills each byte from its lowest bit. */
  private void put(int value, int width) {
    bits |= (long) value << bitCount;
    bitCount += width;
    if (bitCount >= Integer.SIZE) {
      out.putInt((int) bits);
      bits >>>= Integer.SIZE;
      bitCount -= Integer.SIZE;
    }
  }

  /** Unlike a number, a Huffman code starts with its highest bit. */
  private static int reversed(int code, int width) {
    return Integer.reverse(code) >>> (Integer.SIZE - width);
  }
}
