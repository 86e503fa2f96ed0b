package mandelbrot.internal.render;

/** A way to iterate pixels that share an imaginary part. An instance serves one thread. */
public interface RowKernel {
  /**
   * Iterates the first {@code 8 * bytes} points of {@code cr} and packs their colours into {@code
   * out} from {@code offset}. May read up to {@link Plane#OVERRUN} further points.
   *
   * <p>{@code out} arrives dirty, with the bytes of an earlier row: assign each byte, since setting
   * bits in it is not enough.
   */
  void iterate(double[] cr, int bytes, double ci, byte[] out, int offset);
}
