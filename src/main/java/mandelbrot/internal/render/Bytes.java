package mandelbrot.internal.render;

import java.util.Arrays;

/** Fills bytes by copying. Unlike {@code Arrays.fill}, that is fast before the JIT has seen it. */
public final class Bytes {
  private static final byte[] WHITE = new byte[2048];
  private static final byte[] BLACK = new byte[WHITE.length];

  static {
    Arrays.fill(BLACK, (byte) 0xff);
  }

  private Bytes() {}

  /** Makes their pixels black, or else white. */
  public static void fill(byte[] bytes, int from, int to, boolean black) {
    byte[] colour = black ? BLACK : WHITE;
    for (int at = from; at < to; at += colour.length) {
      System.arraycopy(colour, 0, bytes, at, Math.min(colour.length, to - at));
    }
  }
}
