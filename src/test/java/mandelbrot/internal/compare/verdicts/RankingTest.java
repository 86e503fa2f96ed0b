package mandelbrot.internal.compare.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row.Timed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * How often a whole table shows a clear difference, in simulated races of ten runs with 3% of
 * noise. With 2, 3, 4 and 7 equal entries it does in 4.6%, 7.0%, 6.5% and 2.7% of trials, and with
 * a reference among 7 in 5.3%. One of 7 entries that is 10% slower is found in 95.5%.
 */
class RankingTest {
  private static final int TRIALS = 2000;

  private final Random random = new Random(23);

  @ParameterizedTest
  @CsvSource({"2, false", "3, false", "4, false", "7, false", "7, true"})
  void equalProgramsSeldomShowAnyClearDifference(int entries, boolean withReference) {
    double percent = percent(entries, 1, withReference, clear -> !clear.isEmpty());
    System.out.printf(
        "%d equal entries%s: some row is clear in %.1f%%%n",
        entries, withReference ? ", one the reference" : "", percent);
    assertThat(percent).isBetween(1.0, 10.0);
  }

  @Test
  void aTenthSlowerIsFoundAmongSeven() {
    double percent = percent(7, 1.1, false, clear -> clear.contains("0"));
    System.out.printf("one of 7 entries is 10%% slower: its row is clear in %.1f%%%n", percent);
    assertThat(percent).isGreaterThanOrEqualTo(90);
  }

  @Test
  void moreRunsAreNeverWorse() {
    double before = 0;
    for (int runs = 2; runs <= 16; runs++) {
      // The same noise for each number of runs, so that chance hardly tells them apart.
      Random same = new Random(1);
      int found = 0;
      for (int trial = 0; trial < TRIALS; trial++) {
        double[] noise =
            DoubleStream.generate(() -> Math.exp(0.05 * same.nextGaussian())).limit(32).toArray();
        Timed a = Samples.timed(Samples.outside("a"), Arrays.copyOf(noise, runs));
        Timed b =
            Samples.timed(
                Samples.outside("b"),
                Arrays.stream(noise, 16, 16 + runs).map(run -> 1.1 * run).toArray());
        found += clear(List.of(a, b), null).size();
      }
      System.out.printf(
          "10%% under 5%% of noise, %d runs: found in %.1f%%%n", runs, 100.0 * found / TRIALS);
      assertThat(found).as(runs + " runs").isGreaterThanOrEqualTo((int) before);
      before = found;
    }
  }

  @Test
  void aLargeDifferenceIsClearInALongTableOfFewNoisyRuns() {
    List<Timed> rivals =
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
    assertThat(clear(rivals, null)).hasSize(13);
  }

  @Test
  void runsOfDifferentRacesAreNotPairs() {
    Timed a = Samples.timed(Samples.outside("a"), 1, 2, 3, 4, 5);
    Timed b = Samples.timed(Samples.outside("b"), 1.1, 2.2, 3.3, 4.4, 5.6);
    assertThat(clear(List.of(a, b), null)).containsExactly("b");
    Report late =
        Report.merged(
            List.of(Samples.report(Samples.results(a)), Samples.report(Samples.results(b))));
    assertThat(late.rankings().get(0).ratio(b, a).clear()).isFalse();
  }

  /** The names of the rows that are clearly different from the table's base. */
  private static List<String> clear(List<Timed> rivals, Timed reference) {
    Ranking ranking =
        new Ranking(Samples.results(rivals.toArray(Timed[]::new)), rivals, reference, Metric.WALL);
    return rivals.stream()
        .filter(row -> ranking.ratio(row, ranking.base()).clear())
        .map(row -> row.entry().name())
        .toList();
  }

  /** The entry "0" takes {@code factor} times as long as the others. */
  private double percent(
      int entries, double factor, boolean withReference, Predicate<List<String>> counts) {
    int count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      List<Timed> rivals =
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
      count += counts.test(clear(rivals, withReference ? rivals.get(0) : null)) ? 1 : 0;
    }
    return 100.0 * count / TRIALS;
  }
}
