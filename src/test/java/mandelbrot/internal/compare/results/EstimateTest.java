package mandelbrot.internal.compare.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import mandelbrot.internal.compare.verdicts.Ratio;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EstimateTest {
  private static List<Double> times(Random random, int runs, double median) {
    return Stream.generate(() -> median * Math.exp(0.05 * random.nextGaussian()))
        .limit(runs)
        .toList();
  }

  private static Ratio apart(List<Double> a, List<Double> b) {
    return Ratio.of(Estimate.of(a).over(Estimate.of(b)));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 5, 6, 8, 10, 13, 30})
  void theIntervalHoldsTheTrueRatioAbout95TimesIn100(int runs) {
    Random random = new Random(runs);
    int held = 0;
    for (int trial = 0; trial < 1000; trial++) {
      Ratio.Interval interval = apart(times(random, runs, 3), times(random, runs, 2)).interval();
      held += interval.low() <= 1.5 && 1.5 <= interval.high() ? 1 : 0;
    }
    assertThat(held).isBetween(935, 985);
  }

  @ParameterizedTest
  @CsvSource({
    // The spread of the logarithms, the share of slow runs, and how slow those are.
    "0.05, 0, 1",
    "0.03, 0.1, 2",
    "0.01, 0.5, 1.15",
    "0.03, 0.5, 1.15",
    "0.01, 0.3, 1.15"
  })
  void aProgramSeldomDiffersClearlyFromItself(double spread, double share, double slow) {
    Random random = new Random(1);
    Supplier<Double> run =
        () -> Math.exp(spread * random.nextGaussian()) * (random.nextDouble() < share ? slow : 1);
    int trials = 4000;
    int apart = 0;
    int paired = 0;
    for (int trial = 0; trial < trials; trial++) {
      List<Double> a = Stream.generate(run).limit(10).toList();
      List<Double> b = Stream.generate(run).limit(10).toList();
      apart += apart(a, b).clear() ? 1 : 0;
      paired += Ratio.of(Estimate.paired(a, b)).clear() ? 1 : 0;
    }
    System.out.printf(
        "a program against itself, noise %s, %s of runs %s times as slow: clear in %.1f%%, paired"
            + " %.1f%%%n",
        spread, share, slow, 100.0 * apart / trials, 100.0 * paired / trials);
    assertThat(List.of(apart, paired)).allMatch(clear -> clear <= 0.07 * trials);
  }

  @Test
  void pairingSeesThroughSlowSpells() {
    List<Double> a = List.of(1.11, 2.2, 3.27, 1.1, 2.18, 3.33);
    List<Double> b = List.of(1.0, 2.0, 3.0, 1.0, 2.0, 3.0);
    assertThat(apart(a, b).clear()).isFalse();
    assertThat(Ratio.of(Estimate.paired(a, b)).interval().low()).isBetween(1.07, 1.1);
  }

  /** The bounds are those of SciPy's ttest_ind on the logarithms, with trim=0.2. */
  @Test
  void theIntervalIsYuens() {
    Ratio.Interval interval =
        apart(
                List.of(1.2, 1.25, 1.18, 2.4, 1.22, 1.19, 1.3, 1.21, 1.17, 1.24),
                List.of(1.0, 0.97, 1.05, 1.02, 0.9, 1.1, 0.99))
            .interval();
    assertThat(interval.low()).isCloseTo(1.15017, within(1e-5));
    assertThat(interval.high()).isCloseTo(1.27574, within(1e-5));
  }

  /** The bounds are from Wilcox's formula for yuend, worked out apart with NumPy and SciPy. */
  @Test
  void aPairedIntervalIsYuensForDependentSamples() {
    List<Double> a = List.of(1.2, 1.25, 1.18, 2.4, 1.22, 1.19, 1.3);
    List<Double> b = List.of(1.0, 0.97, 1.05, 1.02, 0.9, 1.1, 0.99);
    Ratio.Interval interval = Ratio.of(Estimate.paired(a, b)).interval();
    assertThat(interval.low()).isCloseTo(1.11636, within(1e-5));
    assertThat(interval.high()).isCloseTo(1.34305, within(1e-5));
  }

  @Test
  void aRatioIsTheQuotientOfItsTwoFigures() {
    Random random = new Random(5);
    for (int trial = 0; trial < 200; trial++) {
      List<Double> a = times(random, 1 + trial % 12, 3);
      List<Double> b = times(random, 1 + trial % 12 + trial % 2, 2);
      assertThat(Estimate.paired(a, b).value())
          .isCloseTo(Estimate.of(a).value() / Estimate.of(b).value(), within(1e-12));
    }
  }

  @Test
  void equalTimesWithoutNoiseShowNoDifference() {
    List<Double> a = List.of(0.1, 0.1, 0.1);
    assertThat(apart(a, List.of(0.1, 0.1)).clear()).isFalse();
    assertThat(apart(a, List.of(0.2, 0.2)).clear()).isTrue();
  }

  @Test
  void oneRunNeverShowsAClearDifference() {
    Ratio ratio = apart(List.of(9.0), List.of(1.0, 1.0));
    assertThat(ratio.value()).isCloseTo(9, within(1e-9));
    assertThat(ratio.clear()).isFalse();
  }
}
