package mandelbrot.internal.contract;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** The file's layout: a header, then rows of bits, the leftmost pixel highest and 1 for black. */
public final class Pbm {
  private Pbm() {}

  /** The one spelling of the header that the contract allows. */
  public static byte[] header(int size) {
    return ("P4\n" + size + " " + size + "\n").getBytes(US_ASCII);
  }

  /** The bytes in a row, whose last byte is padded with 0 bits. */
  public static int rowBytes(int size) {
    return (size + 7) / 8;
  }

  /** The bytes after the header. */
  public static long rasterBytes(int size) {
    return (long) size * rowBytes(size);
  }

  /** The bytes in the whole file. */
  public static long fileBytes(int size) {
    return header(size).length + rasterBytes(size);
  }

  /** The bit of column {@code x} within its byte. */
  public static int bit(int x) {
    return 0x80 >> (x % 8);
  }
}
