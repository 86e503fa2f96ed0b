package mandelbrot.internal.explain.measure;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import mandelbrot.internal.explain.measure.Recording.Sample;

/**
 * How many threads one sample stands for. At each tick the recorder samples at most five threads in
 * Java code and one in native code, so with many threads it sees too little of either.
 */
final class Sampling {
  private static final double MOST_IN_JAVA = 5;

  /** How many threads are in native code on average, and what each of their samples stands for. */
  private final double inNative;

  private final double nativeWeight;

  /** The function gives the number of threads that ran at a sample's moment. */
  Sampling(List<Sample> samples, ToDoubleFunction<Sample> running) {
    List<Sample> natives = samples.stream().filter(Sample::inNative).toList();
    Map<Long, Long> byThread = natives.stream().collect(groupingBy(Sample::thread, counting()));
    // The number of threads that share the native samples, were their shares equal.
    double squares = byThread.values().stream().mapToDouble(count -> (double) count * count).sum();
    double sharing = Math.pow(natives.size(), 2) / Math.max(1, squares);
    double threads =
        Math.max(1, Math.min(sharing, natives.stream().mapToDouble(running).average().orElse(1)));
    long theirOthers =
        samples.stream()
            .filter(one -> !one.inNative() && byThread.containsKey(one.thread()))
            .count();

    // Find the share of their time in native code at which the two counts are as they were seen.
    DoubleUnaryOperator anyInNative = share -> 1 - Math.pow(1 - share, threads);
    double share = 0.005;
    while (share < 0.99
        && anyInNative.applyAsDouble(share) * theirOthers
            < Math.min(MOST_IN_JAVA, threads * (1 - share)) * natives.size()) {
      share += 0.005;
    }
    inNative = threads * share;
    nativeWeight = inNative / anyInNative.applyAsDouble(share);
  }

  /** While so many threads ran. */
  double weight(Sample sample, double running) {
    return sample.inNative() ? nativeWeight : Math.max(1, (running - inNative) / MOST_IN_JAVA);
  }
}
