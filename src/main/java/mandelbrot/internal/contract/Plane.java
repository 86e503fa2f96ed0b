package mandelbrot.internal.contract;

/** What a pixel is: the point of the complex plane that it stands for, and its colour. */
public final class Plane {
  /** A pixel is black when z(1) to z(STEPS) all lie within 2 of the origin. */
  public static final int STEPS = 50;

  /** The largest picture is this many pixels wide and high. */
  public static final int MAX_SIZE = 1_000_000;

  private static final double FAR_OUTSIDE = 4.0;

  private Plane() {}

  /** The real part of column {@code x}. Multiplying by 2.0 / size would round differently. */
  public static double real(int x, int size) {
    return 2.0 * x / size - 1.5;
  }

  /** The imaginary part of row {@code y}. */
  public static double imaginary(int y, int size) {
    return 2.0 * y / size - 1.0;
  }

  /** The definition that every variant must agree with, one rounded operation at a time. */
  public static boolean isBlack(double cr, double ci) {
    double zr = cr;
    double zi = ci;
    for (int step = 1; zr * zr + zi * zi <= 4.0; step++) {
      if (step == STEPS) {
        return true;
      }
      double nextZr = (zr * zr - zi * zi) + cr;
      zi = (2.0 * zr) * zi + ci;
      zr = nextZr;
    }
    return false;
  }

  /** The eight pixels of a row from {@code 8 * index} on, as the file has them. */
  public static byte pixels(int index, int y, int size) {
    double ci = imaginary(y, size);
    int bits = 0;
    for (int x = 8 * index; x < Math.min(size, 8 * index + 8); x++) {
      bits |= isBlack(real(x, size), ci) ? Pbm.bit(x) : 0;
    }
    return (byte) bits;
  }

  /** Past the last column come points that escape at once, and so give a row's padding of 0s. */
  public static double realOrPadding(int x, int size) {
    return x < size ? real(x, size) : FAR_OUTSIDE;
  }

  /** The {@link #realOrPadding} of every column, up to a whole byte. */
  public static double[] realParts(int size) {
    double[] cr = new double[8 * Pbm.rowBytes(size)];
    for (int x = 0; x < cr.length; x++) {
      cr[x] = realOrPadding(x, size);
    }
    return cr;
  }
}
