package mandelbrot.internal.verify.diagnose;

import java.util.function.LongToIntFunction;
import mandelbrot.internal.contract.Plane;

/** A way to compute the picture: the contract's, or that with some of its parts exchanged. */
record Algorithm(Orientation orientation, Region region, Grid grid, Loop loop, int steps) {
  static final Algorithm RIGHT =
      new Algorithm(
          Orientation.NONE,
          Region.RIGHT,
          (k, n, from, span, previous) -> span * k / n + from,
          EscapeLoops.testing(4, 1),
          Plane.STEPS);

  /** Which way up the picture is written. */
  enum Orientation {
    NONE,
    UPSIDE_DOWN,
    LEFT_TO_RIGHT,
    TRANSPOSED,
    /** The lower half is the upper half, upside down. */
    MIRRORED_HALF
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
      int x = PixelSample.x(pixel);
      int y = PixelSample.y(pixel);
      return switch (orientation) {
        case NONE -> loop.escape(cr[x], ci[y], steps);
        case UPSIDE_DOWN -> loop.escape(cr[x], ci[size - 1 - y], steps);
        case LEFT_TO_RIGHT -> loop.escape(cr[size - 1 - x], ci[y], steps);
        case MIRRORED_HALF -> loop.escape(cr[x], ci[Math.min(y, size - 1 - y)], steps);
        case TRANSPOSED -> loop.escape(cr[y], ci[x], steps);
      };
    };
  }

  private double[] axis(int size, double from, double to) {
    double[] axis = new double[size];
    for (int k = 0; k < size; k++) {
      axis[k] = grid.at(k, size, from, to - from, k == 0 ? from : axis[k - 1]);
    }
    return axis;
  }
}
