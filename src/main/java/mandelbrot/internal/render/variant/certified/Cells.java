package mandelbrot.internal.render.variant.certified;

/** The cells of a strip that no proof decided. A band's strips fill this in turn. */
final class Cells {
  final int[] columns, steadySteps;

  /** What a {@link Prover} finds: a byte for each row, from the highest down. */
  final long[] pixels, mirrorPixels;

  int count;

  Cells(int capacity) {
    columns = new int[capacity];
    steadySteps = new int[capacity];
    pixels = new long[capacity];
    mirrorPixels = new long[capacity];
  }
}
