package mandelbrot.internal.compare.report.chart;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A logarithmic scale, on which equal ratios are equal distances. */
public record LogAxis(double low, double high) {
  private static final double MARGIN = 1.1;
  private static final int FEWEST_TICKS = 3, MOST_TICKS = 8;

  /** The leading digits of round numbers, from the roundest. */
  private static final double[][] DIGITS = {
    {1},
    {1, 2, 5},
    {1, 1.5, 2, 3, 4, 6, 8},
    IntStream.range(20, 200).mapToDouble(n -> n / 20.0).toArray()
  };

  /** One that is only a little longer than those values need. */
  public static LogAxis around(double lowest, double highest) {
    return new LogAxis(lowest / MARGIN, highest * MARGIN);
  }

  /** How far a value lies from one end to the other, from 0 to 1. */
  public double share(double value) {
    return Math.log(value / low) / Math.log(high / low);
  }

  /** A few of the roundest numbers on it. */
  public List<Double> ticks() {
    List<Double> ticks = List.of();
    for (int i = 0; i < DIGITS.length && ticks.size() < FEWEST_TICKS; i++) {
      ticks = multiples(DIGITS[i]);
    }
    List<Double> all = ticks;
    int step = (all.size() + MOST_TICKS - 1) / MOST_TICKS;
    return IntStream.range(0, all.size()).filter(i -> i % step == 0).mapToObj(all::get).toList();
  }

  private List<Double> multiples(double[] digits) {
    return IntStream.rangeClosed((int) Math.log10(low) - 1, (int) Math.log10(high))
        .boxed()
        .flatMap(power -> Arrays.stream(digits).mapToObj(digit -> digit * Math.pow(10, power)))
        .filter(tick -> tick >= low && tick <= high)
        .toList();
  }
}
