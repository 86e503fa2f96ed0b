package mandelbrot.internal.verify.diagnose;

import mandelbrot.internal.verify.diagnose.Algorithm.Loop;

/** The loop of {@code Plane.isBlack}, in the wrong forms that people write. */
final class EscapeLoops {
  private EscapeLoops() {}

  /**
   * Looks for escape at every so many steps and at the last, with a test that NaN does not meet. It
   * is the right loop if the bound is 4 and the stride is 1.
   */
  static Loop testing(double bound, int stride) {
    return (cr, ci, steps) -> {
      double zr = cr;
      double zi = ci;
      for (int step = 1; step <= steps; step++) {
        if (zr * zr + zi * zi > bound && (step == steps || step % stride == 0)) {
          return step;
        }
        double nextZr = (zr * zr - zi * zi) + cr;
        zi = 2 * zr * zi + ci;
        zr = nextZr;
      }
      return steps + 1;
    };
  }

  static int inFloats(double real, double imaginary, int steps) {
    float cr = (float) real;
    float ci = (float) imaginary;
    float zr = cr;
    float zi = ci;
    int step = 1;
    for (; step <= steps && zr * zr + zi * zi <= 4; step++) {
      float nextZr = (zr * zr - zi * zi) + cr;
      zi = 2 * zr * zi + ci;
      zr = nextZr;
    }
    return step;
  }

  static int overwritingZr(double cr, double ci, int steps) {
    double zr = 0;
    double zi = 0;
    for (int step = 1; step <= steps; step++) {
      zr = (zr * zr - zi * zi) + cr;
      zi = 2 * zr * zi + ci;
      if (zr * zr + zi * zi > 4) {
        return step;
      }
    }
    return steps + 1;
  }
}
