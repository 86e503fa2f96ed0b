package mandelbrot.internal.compare.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.TimedEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * How often a whole table shows a clear difference, in simulated races of ten runs with 3% of
 * noise.
 */
class RankedEntryTest {
  private static final int TRIALS = 2000;

  private final Random random = new Random(23);

  @ParameterizedTest
  @CsvSource({"2, false", "3, false", "4, false", "7, false", "7, true"})
  void equalProgramsSeldomShowAnyClearDifference(int entries, boolean withReference) {
    double percent =
        percent(entries, 1, withReference, table -> table.stream().anyMatch(RankedEntry::clear));
    System.out.printf(
        "%d equal entries%s: some row is clear in %.1f%%%n",
        entries, withReference ? ", one the reference" : "", percent);
    assertThat(percent).isBetween(1.0, 10.0);
  }

  @Test
  void aTenthSlowerIsFoundAmongSeven() {
    double percent =
        percent(
            7,
            1.1,
            false,
            table -> table.stream().anyMatch(row -> row.clear() && row.entry().name().equals("0")));
    System.out.printf("one of 7 entries is 10%% slower: its row is clear in %.1f%%%n", percent);
    assertThat(percent).isGreaterThanOrEqualTo(90);
  }

  @Test
  void aLargeDifferenceIsClearInALongTableOfFewNoisyRuns() {
    List<TimedEntry> rivals =
        IntStream.range(0, 14)
            .mapToObj(
                i ->
                    Samples.timed(
                        Samples.outside("" + i),
                        DoubleStream.generate(
                                () -> (i == 0 ? 1 : 10) * Math.exp(0.2 * random.nextGaussian()))
                            .limit(5)
                            .toArray()))
            .toList();
    assertThat(RankedEntry.rank(rivals, null, Metric.WALL).subList(1, 14))
        .allMatch(RankedEntry::clear);
  }

  @Test
  void runsOfDifferentRacesAreNotPairs() {
    TimedEntry a = Samples.timed(Samples.outside("a"), 1, 2, 3, 4, 5);
    TimedEntry b = Samples.timed(Samples.outside("b"), 1.1, 2.2, 3.3, 4.4, 5.6);
    TimedEntry late = new TimedEntry(b.entry(), "", b.runs(), null, List.of(), 2, true);
    assertThat(RankedEntry.rank(List.of(a, b), null, Metric.WALL).get(1).clear()).isTrue();
    assertThat(RankedEntry.rank(List.of(a, late), null, Metric.WALL).get(1).clear()).isFalse();
  }

  /** The entry "0" takes {@code factor} times as long as the others. */
  private double percent(
      int entries, double factor, boolean withReference, Predicate<List<RankedEntry>> counts) {
    int count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      List<TimedEntry> rivals =
          IntStream.range(0, entries)
              .mapToObj(
                  i ->
                      Samples.timed(
                          Samples.outside("" + i),
                          DoubleStream.generate(
                                  () ->
                                      (i == 0 ? factor : 1)
                                          * Math.exp(0.03 * random.nextGaussian()))
                              .limit(10)
                              .toArray()))
              .toList();
      count +=
          counts.test(RankedEntry.rank(rivals, withReference ? rivals.get(0) : null, Metric.WALL))
              ? 1
              : 0;
    }
    return 100.0 * count / TRIALS;
  }
}
