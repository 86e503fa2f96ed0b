package mandelbrot.internal.compare.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** A measured number as people read it: three significant digits, the same in every locale. */
public record Figure(BigDecimal value, String unit) {
  private static final MathContext DIGITS = new MathContext(3);

  public static Figure of(double value) {
    BigDecimal exact = BigDecimal.valueOf(value);
    BigDecimal rounded = exact.round(DIGITS);
    int decimals = value == 0 ? 0 : DIGITS.getPrecision() - rounded.precision() + rounded.scale();
    return new Figure(exact.setScale(Math.max(0, decimals), RoundingMode.HALF_UP), "");
  }

  public static Figure seconds(double seconds) {
    // Each threshold is where the smaller unit would round up to 1000.
    if (seconds >= 0.9995 || seconds == 0) {
      return of(seconds).in(" s");
    }
    if (seconds >= 0.9995e-3) {
      return of(seconds * 1e3).in(" ms");
    }
    return seconds >= 0.9995e-6 ? of(seconds * 1e6).in(" us") : of(seconds * 1e9).in(" ns");
  }

  public static Figure mebibytes(double mebibytes) {
    return mebibytes < 1024 ? of(mebibytes).in(" MiB") : of(mebibytes / 1024).in(" GiB");
  }

  public static Figure bytes(double bytes) {
    if (bytes < 1 << 10) {
      return new Figure(BigDecimal.valueOf(Math.round(bytes)), " B");
    }
    return bytes < 1 << 20 ? of(bytes / (1 << 10)).in(" KiB") : mebibytes(bytes / (1 << 20));
  }

  /** Without trailing zeros, for the ticks of an axis, which are exact. */
  public Figure trimmed() {
    return new Figure(value.stripTrailingZeros(), unit);
  }

  private Figure in(String newUnit) {
    return new Figure(value, newUnit);
  }

  @Override
  public String toString() {
    return value.toPlainString() + unit;
  }
}
