package mandelbrot.internal.verify;

import static mandelbrot.internal.verify.PbmStrings.header;
import static mandelbrot.internal.verify.PbmStrings.isBlack;
import static mandelbrot.internal.verify.PbmStrings.raster;

import java.util.function.BiPredicate;
import java.util.function.IntToDoubleFunction;
import mandelbrot.Contract;

/** Wrong pictures, made by code that shares nothing with the product's mistakes. */
enum Slip {
  FEWER_STEPS("49 steps"),
  FLOATS("in floats"),
  NAN("not !(> 4.0)"),
  BOUND("another bound"),
  NEW_ZR("from the new zr"),
  REGION("about cr from -2 to 1 and ci from -1.5 to 1.5. It must show cr from -1.5 to 0.5"),
  N_MINUS_1("by N-1"),
  CENTRES("centres"),
  FROM_ONE("from 1"),
  RECIPROCAL("rounded first"),
  FUSED("-ffp-contract=off"),
  SUMMED("summed"),
  UPSIDE_DOWN("upside down"),
  LEFT_TO_RIGHT("left to right"),
  TRANSPOSED("transposed"),
  ROW_ORDER("wrong order"),
  LOST_ROW("blank rows"),
  LOST_COLUMNS("blank columns"),
  MIRRORED_HALF("mirror image of row y is row N-y"),
  INTEGER_DIVISION("integer division");

  final String words;

  Slip(String words) {
    this.words = words;
  }

  String file(int n) {
    return picture(n, pixels(n));
  }

  BiPredicate<Integer, Integer> pixels(int n) {
    return switch (this) {
      case FEWER_STEPS -> steps(n, 49);
      case FLOATS -> (x, y) -> inFloats(2f * x / n - 1.5f, 2f * y / n - 1);
      case NAN -> (x, y) -> !(lastSquare(2.0 * x / n - 1.5, 2.0 * y / n - 1) > 4);
      case BOUND -> (x, y) -> stays(2.0 * x / n - 1.5, 2.0 * y / n - 1, 50, 2, false);
      case NEW_ZR -> (x, y) -> stays(2.0 * x / n - 1.5, 2.0 * y / n - 1, 50, 4, true);
      case REGION -> (x, y) -> Contract.isBlack(3.0 * x / n - 2, 3.0 * y / n - 1.5);
      case N_MINUS_1 -> shifted(k -> 2.0 * k / (n - 1));
      case CENTRES -> shifted(k -> (2.0 * k + 1) / n);
      case FROM_ONE -> shifted(k -> (2.0 * k + 2) / n);
      case RECIPROCAL -> shifted(k -> k * (2.0 / n));
      case FUSED ->
          (x, y) -> Contract.isBlack(Math.fma(x, 2.0 / n, -1.5), Math.fma(y, 2.0 / n, -1));
      case SUMMED -> (x, y) -> Contract.isBlack(sum(-1.5, x, n), sum(-1, y, n));
      case UPSIDE_DOWN -> (x, y) -> isBlack(x, n - 1 - y, n);
      case LEFT_TO_RIGHT -> (x, y) -> isBlack(n - 1 - x, y, n);
      case TRANSPOSED -> (x, y) -> isBlack(y, x, n);
      case MIRRORED_HALF -> (x, y) -> isBlack(x, 2 * y < n ? y : n - 1 - y, n);
      case INTEGER_DIVISION -> shifted(k -> Math.floorDiv(2 * k, n));
      case ROW_ORDER -> (x, y) -> isBlack(x, (y + n / 4) % n, n);
      case LOST_ROW -> (x, y) -> y != n / 4 && isBlack(x, y, n);
      case LOST_COLUMNS -> (x, y) -> x / 8 != n / 16 && isBlack(x, y, n);
    };
  }

  static String picture(int n, BiPredicate<Integer, Integer> black) {
    return header(n) + raster(n, (x, y) -> x < n && black.test(x, y));
  }

  static BiPredicate<Integer, Integer> steps(int n, int steps) {
    return (x, y) -> stays(2.0 * x / n - 1.5, 2.0 * y / n - 1, steps, 4, false);
  }

  private static BiPredicate<Integer, Integer> shifted(IntToDoubleFunction offset) {
    return (x, y) -> Contract.isBlack(offset.applyAsDouble(x) - 1.5, offset.applyAsDouble(y) - 1);
  }

  private static double sum(double start, int count, int n) {
    double sum = start;
    for (int k = 0; k < count; k++) {
      sum += 2.0 / n;
    }
    return sum;
  }

  static boolean stays(double cr, double ci, int steps, double bound, boolean newZr) {
    double r = 0;
    double i = 0;
    for (int step = 0; step < steps && r * r + i * i <= bound; step++) {
      double old = r;
      r = r * r - i * i + cr;
      i = 2 * (newZr ? r : old) * i + ci;
    }
    return r * r + i * i <= bound;
  }

  private static double lastSquare(double cr, double ci) {
    double r = 0;
    double i = 0;
    for (int step = 0; step < 50; step++) {
      double old = r;
      r = r * r - i * i + cr;
      i = 2 * old * i + ci;
    }
    return r * r + i * i;
  }

  private static boolean inFloats(float cr, float ci) {
    float r = 0;
    float i = 0;
    for (int step = 0; step < 50; step++) {
      float old = r;
      r = r * r - i * i + cr;
      i = 2 * old * i + ci;
    }
    return r * r + i * i <= 4;
  }
}
