package mandelbrot.internal.render.png;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import mandelbrot.internal.render.JitHint;

/**
 * Compresses rows into a piece of a zlib stream (RFC 1950 and 1951). The JDK's deflater searches
 * for every kind of repetition, which takes many times as long as drawing. This one knows only runs
 * of one byte, and a large picture is little else.
 *
 * <p>The whole stream is one block with one code, and no run goes past the end of its row. So
 * pieces can be made on any thread and joined bit to bit, and how the rows were divided leaves no
 * trace.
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

  private static final int WIDEST = 11;
  private static final int[] WIDTHS = widths();
  private static final int[] CODES = codes();

  /** A word full of the longest run and its distance, four bits each time. */
  private static final long LONGEST_RUNS = 0x11111111L * CODES[LONGEST];

  private static final int RUNS_IN_WORD = 8;

  /** Each row of a PNG starts with its filter, and this one leaves it as it is. */
  private static final int NO_FILTER = 0;

  private static final int ADLER_MODULUS = 65521;

  /** So much of a band is copied at a time, which stays in the first-level cache. */
  private static final int COPIED_BYTES = 16 * 1024;

  /**
   * From this length on, rows are searched by Arrays.mismatch. That is faster than our own loop,
   * but the JIT takes longer over it than a picture with shorter rows takes to draw.
   */
  private static final int LONG_ROW_BYTES = 4096;

  final Bits bits = new Bits();

  /** A copy of some short rows, in which to skip eight equal bytes at a time. */
  private long[] words = {};

  // The checksum, Adler-32, is the sum of the bytes and the sum of those sums.
  private long length;
  private long sum;
  private long sumOfSums;

  private static int[] widths() {
    int[] widths = new int[LONGEST + 1];
    Arrays.fill(widths, 8);
    for (int value = 0; value < END; value++) {
      widths[value] = WIDTH_BY_CHANGES[Integer.bitCount((value ^ value >> 1) & 0x7f)];
    }
    widths[END] = 9;
    widths[LONGEST] = 3;
    return widths;
  }

  /** Codes count up through the symbols, the shortest first. */
  private static int[] codes() {
    int[] next = new int[WIDEST + 2];
    for (int width : WIDTHS) {
      next[width + 1]++;
    }
    for (int width = 1; width <= WIDEST; width++) {
      next[width] = 2 * (next[width - 1] + next[width]);
    }
    int[] codes = new int[WIDTHS.length];
    for (int symbol = 0; symbol < codes.length; symbol++) {
      codes[symbol] = reversed(next[WIDTHS[symbol]]++, WIDTHS[symbol]);
    }
    return codes;
  }

  /** Makes this the piece that starts the stream. */
  void start() {
    sum = 1;
    bits.put(0x0178, 16); // zlib's own
    bits.put(0b101, 3); // the only block, which brings its own codes
    bits.put(WIDTHS.length - 257, 5);
    bits.put(2 - 1, 5); // two codes for distances, of which we use the first
    bits.put(
        19 - 4, 4); // The widths have a code too: four bits each, without its three abbreviations.
    for (int i = 0; i < 19; i++) {
      bits.put(i < 3 ? 0 : 4, 3);
    }
    for (int i = 0; i < WIDTHS.length + 2; i++) {
      bits.put(reversed(i < WIDTHS.length ? WIDTHS[i] : 1, 4), 4);
    }
  }

  /** Adds so many rows of that length, from the start of the array. */
  void addRows(byte[] band, int rowBytes, int rows) {
    if (rowBytes >= LONG_ROW_BYTES) {
      for (int row = 0; row < rows; row++) {
        addLongRow(band, row * rowBytes, (row + 1) * rowBytes);
      }
      return;
    }
    int atOnce = Math.max(1, COPIED_BYTES / rowBytes);
    if (words.length < atOnce * rowBytes / Long.BYTES + 1) {
      words = new long[atOnce * rowBytes / Long.BYTES + 1];
    }
    LongBuffer all = ByteBuffer.wrap(band).order(ByteOrder.nativeOrder()).asLongBuffer();
    for (int first = 0; first < rows; first += atOnce) {
      int end = Math.min(rows, first + atOnce);
      int firstWord = first * rowBytes / Long.BYTES;
      all.get(firstWord, words, 0, end * rowBytes / Long.BYTES - firstWord);
      for (int row = first; row < end; row++) {
        addShortRow(band, row * rowBytes, (row + 1) * rowBytes, firstWord);
      }
    }
  }

  @JitHint(JitHint.Compiler.QUICK)
  private void addLongRow(byte[] bytes, int from, int to) {
    addRun(NO_FILTER, 1);
    for (int at = from, end; at < to; at = end) {
      end = at + 1;
      if (end < to && bytes[end] == bytes[at]) {
        // Set against itself one byte on, the array differs where a run ends.
        int repeats = Arrays.mismatch(bytes, at, to - 1, bytes, end, to);
        end = repeats < 0 ? to : end + repeats;
      }
      addRun(bytes[at] & 0xff, end - at);
    }
    endRow(to - from);
  }

  /** {@link #words} has its bytes too, from that word on. */
  @JitHint(JitHint.Compiler.QUICK)
  private void addShortRow(byte[] bytes, int from, int to, int firstWord) {
    long[] copy = words;
    int lastWord = (to >> 3) - firstWord;
    addRun(NO_FILTER, 1);
    for (int at = from, end; at < to; at = end) {
      byte value = bytes[at];
      end = at + 1;
      while (end < to && bytes[end] == value) {
        if ((++end & 7) == 0) {
          long eight = (value & 0xffL) * 0x0101010101010101L;
          int word = (end >> 3) - firstWord;
          while (word < lastWord && copy[word] == eight) {
            word++;
          }
          end = (word + firstWord) << 3;
        }
      }
      addRun(value & 0xff, end - at);
    }
    endRow(to - from);
  }

  @JitHint(JitHint.Compiler.QUICK)
  private void endRow(int rowBytes) {
    length += 1 + rowBytes;
    sum %= ADLER_MODULUS;
    sumOfSums %= ADLER_MODULUS;
  }

  @JitHint(JitHint.Compiler.QUICK)
  private void addRun(int value, int count) {
    sumOfSums += count * sum + value * ((count * (count + 1L)) >> 1);
    sum += (long) value * count;
    bits.put(CODES[value], WIDTHS[value]);
    int left = count - 1;
    // Each length is followed by its distance, a single 0 for "the byte before".
    while (left >= MAX_RUN) {
      int runs = Math.min(RUNS_IN_WORD, left / MAX_RUN);
      bits.put(LONGEST_RUNS >>> (4 * (RUNS_IN_WORD - runs)), 4 * runs);
      left -= runs * MAX_RUN;
    }
    if (left >= MIN_RUN) {
      // The symbol gives a length's three highest bits, and the rest follow as they are.
      int extra = left - MIN_RUN;
      int rest = Math.max(0, 29 - Integer.numberOfLeadingZeros(extra));
      int symbol = END + 1 + 4 * rest + (extra >> rest);
      bits.put(
          CODES[symbol] | ((extra & ((1 << rest) - 1)) << WIDTHS[symbol]),
          WIDTHS[symbol] + rest + 1);
    } else {
      for (; left > 0; left--) {
        bits.put(CODES[value], WIDTHS[value]);
      }
    }
  }

  /** Adds the piece that comes next, and leaves that empty. */
  void take(RunDeflater next) {
    bits.take(next.bits);
    // Each of its running sums is larger by the sum so far.
    sumOfSums = (sumOfSums + next.length * sum + next.sumOfSums) % ADLER_MODULUS;
    sum = (sum + next.sum) % ADLER_MODULUS;
    length += next.length;
    next.length = 0;
    next.sum = 0;
    next.sumOfSums = 0;
  }

  /** Ends the stream that this piece has started. */
  void finish() {
    bits.put(CODES[END], WIDTHS[END]);
    bits.padToByte();
    bits.put(
        Integer.toUnsignedLong(Integer.reverseBytes((int) (sumOfSums << 16 | sum))), Integer.SIZE);
  }

  /** Unlike a number, a Huffman code starts with its highest bit. */
  private static int reversed(int code, int width) {
    return Integer.reverse(code) >>> (Integer.SIZE - width);
  }
}
