package mandelbrot.internal.render.png;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import mandelbrot.internal.render.JitHint;

/** A growing string of bits. As in deflate, each byte fills from its lowest bit. */
@JitHint(JitHint.Compiler.QUICK)
final class Bits {
  private int[] words = new int[256];
  private int wordCount;

  /** The last bits, fewer than a word's. */
  private long tail;

  private int tailWidth;

  /** Adds up to 32 bits, and the value has no others. */
  void put(long value, int width) {
    tail |= value << tailWidth;
    tailWidth += width;
    if (tailWidth >= Integer.SIZE) {
      if (wordCount == words.length) {
        words = Arrays.copyOf(words, 2 * wordCount);
      }
      words[wordCount++] = (int) tail;
      tail >>>= Integer.SIZE;
      tailWidth -= Integer.SIZE;
    }
  }

  /** Adds all of the other's bits, and leaves that empty. */
  void take(Bits other) {
    if (wordCount + other.wordCount > words.length) {
      words = Arrays.copyOf(words, 2 * (wordCount + other.wordCount));
    }
    long rest = tail;
    for (int i = 0; i < other.wordCount; i++) {
      rest |= Integer.toUnsignedLong(other.words[i]) << tailWidth;
      words[wordCount + i] = (int) rest;
      rest >>>= Integer.SIZE;
    }
    wordCount += other.wordCount;
    tail = rest;
    put(other.tail, other.tailWidth);
    other.wordCount = 0;
    other.tail = 0;
    other.tailWidth = 0;
  }

  void padToByte() {
    put(0, -tailWidth & 7);
  }

  /** How many whole bytes it has. */
  int byteCount() {
    return wordCount * Integer.BYTES + tailWidth / Byte.SIZE;
  }

  /** Removes and returns its first bytes: either all of them, or a multiple of four. */
  ByteBuffer remove(int byteCount) {
    int removed = Math.min(wordCount, byteCount / Integer.BYTES);
    ByteBuffer bytes = ByteBuffer.allocate(byteCount).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words, 0, removed);
    wordCount -= removed;
    System.arraycopy(words, removed, words, 0, wordCount);
    for (int at = removed * Integer.BYTES; at < byteCount; at++) {
      bytes.put(at, (byte) tail);
      tail >>>= Byte.SIZE;
      tailWidth -= Byte.SIZE;
    }
    return bytes;
  }
}
