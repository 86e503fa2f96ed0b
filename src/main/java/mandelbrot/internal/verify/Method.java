package mandelbrot.internal.verify;

import java.util.function.LongToIntFunction;
import mandelbrot.internal.contract.Plane;

/** A way to compute the picture: the contract's, or that with some of its parts exchanged. */
record Method(Turn turn, Region region, Grid grid, Loop loop, int steps) {
  static final Method RIGHT =
      new Method(
          Turn.NONE,
          Region.RIGHT,
          (k, n, from, span, previous) -> span * k / n + from,
          Loops.bounded(4),
          Plane.STEPS);

  /** How the picture lies in the file. */
  enum Turn {
    NONE,
    UPSIDE_DOWN,
    LEFT_TO_RIGHT,
    TRANSPOSED
  }

  /** The coordinate of the kth of n columns or rows. */
  interface Grid {
    double at(int k, int n, double from, double span, double previous);
  }

  /** The step at which an orbit is seen to escape, or {@code steps + 1} for a black pixel. */
  interface Loop {
    int escape(double cr, double ci, int steps);
  }

  Method turned(Turn other) {
    return new Method(other, region, grid, loop, steps);
  }

  Method showing(Region other) {
    return new Method(turn, other, grid, loop, steps);
  }

  Method on(Grid other) {
    return new Method(turn, region, other, loop, steps);
  }

  Method looping(Loop other) {
    return new Method(turn, region, grid, other, steps);
  }

  Method taking(int otherSteps) {
    return new Method(turn, region, grid, loop, otherSteps);
  }

  /** What the loop gives for each pixel of a {@link Sample}. */
  LongToIntFunction escapes(int size) {
    double[] cr = axis(size, region.left(), region.right());
    double[] ci = axis(size, region.top(), region.bottom());
    return pixel -> {
      int x = Sample.x(pixel);
      int y = Sample.y(pixel);
      return switch (turn) {
        case NONE -> loop.escape(cr[x], ci[y], steps);
        case UPSIDE_DOWN -> loop.escape(cr[x], ci[size - 1 - y], steps);
        case LEFT_TO_RIGHT -> loop.escape(cr[size - 1 - x], ci[y], steps);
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
