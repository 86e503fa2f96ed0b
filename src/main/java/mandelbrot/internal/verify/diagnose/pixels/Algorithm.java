package mandelbrot.internal.verify.diagnose.pixels;

import java.util.function.LongToIntFunction;
import mandelbrot.internal.contract.Plane;

/** A way to compute the picture: the contract's, or that with some of its parts exchanged. */
record Algorithm(Orientation orientation, Region region, Grid grid, Loop loop, int steps) {
  static final Algorithm RIGHT =
      new Algorithm(
          (x, y, n) -> PixelSample.at(x, y),
          Region.RIGHT,
          (k, n, from, span, previous) -> span * k / n + from,
          testing(4, 1),
          Plane.STEPS);

  /** The pixel that is written at column x of row y, in a picture of size n. */
  interface Orientation {
    long at(int x, int y, int n);
  }

  /** The coordinate of the kth of n columns or rows. */
  interface Grid {
    double at(int k, int n, double from, double span, double previous);
  }

  /** The step at which an orbit is seen to escape, or {@code steps + 1} for a black pixel. */
  interface Loop {
    int escape(double cr, double ci, int steps);
  }

  Algorithm withOrientation(Orientation other) {
    return new Algorithm(other, region, grid, loop, steps);
  }

  Algorithm withRegion(Region other) {
    return new Algorithm(orientation, other, grid, loop, steps);
  }

  Algorithm withGrid(Grid other) {
    return new Algorithm(orientation, region, other, loop, steps);
  }

  Algorithm withLoop(Loop other) {
    return new Algorithm(orientation, region, grid, other, steps);
  }

  Algorithm withSteps(int otherSteps) {
    return new Algorithm(orientation, region, grid, loop, otherSteps);
  }

  /** What the loop gives for each pixel of a {@link PixelSample}. */
  LongToIntFunction escapes(int size) {
    double[] cr = axis(size, region.left(), region.right());
    double[] ci = axis(size, region.top(), region.bottom());
    return pixel -> {
      long source = orientation.at(PixelSample.x(pixel), PixelSample.y(pixel), size);
      return loop.escape(cr[PixelSample.x(source)], ci[PixelSample.y(source)], steps);
    };
  }

  private double[] axis(int size, double from, double to) {
    double[] axis = new double[size];
    for (int k = 0; k < size; k++) {
      axis[k] = grid.at(k, size, from, to - from, k == 0 ? from : axis[k - 1]);
    }
    return axis;
  }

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
}
