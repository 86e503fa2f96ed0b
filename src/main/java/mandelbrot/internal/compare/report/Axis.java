package mandelbrot.internal.compare.report;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A scale that runs from its first tick to its last. */
record Axis(List<Double> ticks, boolean logarithmic) {
  /** From zero to a round number at or above the highest value, in at most six steps. */
  static Axis linear(double highest) {
    double step = roundNumbers(highest / 6).filter(n -> n >= highest / 6).min().orElseThrow();
    int steps = (int) Math.ceil(highest / step);
    return new Axis(IntStream.rangeClosed(0, steps).mapToObj(i -> i * step).toList(), false);
  }

  /** Between round numbers that enclose the values; over a wide range, only powers of ten. */
  static Axis logarithmic(double lowest, double highest) {
    boolean wide = highest / lowest > 1000;
    List<Double> round =
        IntStream.rangeClosed(exponent(lowest) - 1, exponent(highest) + 1)
            .mapToDouble(exponent -> Math.pow(10, exponent))
            .flatMap(
                power ->
                    wide ? DoubleStream.of(power) : DoubleStream.of(power, 2 * power, 5 * power))
            .boxed()
            .toList();
    int first = (int) round.stream().filter(n -> n < lowest).count() - 1;
    int last = (int) round.stream().filter(n -> n <= highest).count();
    return new Axis(round.subList(first, last + 1), true);
  }

  /** Evenly spaced ticks from the first on, no more than that many. */
  List<Double> atMost(int count) {
    int every = (ticks.size() - 2) / (count - 1) + 1;
    return IntStream.iterate(0, i -> i < ticks.size(), i -> i + every)
        .mapToObj(ticks::get)
        .toList();
  }

  /** How far along the axis a value lies, from 0 to 1. */
  double share(double value) {
    double first = ticks.get(0);
    double last = ticks.get(ticks.size() - 1);
    return logarithmic
        ? Math.log(value / first) / Math.log(last / first)
        : (value - first) / (last - first);
  }

  private static DoubleStream roundNumbers(double near) {
    return DoubleStream.of(1, 2, 5, 10).map(digit -> digit * Math.pow(10, exponent(near)));
  }

  private static int exponent(double value) {
    return (int) Math.floor(Math.log10(value));
  }
}
