package mandelbrot.internal.compare.verdicts;

import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.timed;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Results;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * How often --fail-if-slower 5 exits with 1, in simulated races of an entry "a" and a reference
 * "r".
 */
class GateTest {
  private static final int TRIALS = 1000;

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource(
      nullValues = "none",
      value = {"none", "r"})
  void aDoubledRunDoesNotHideARegression(String reference) {
    Supplier<Results> slower =
        () -> {
          double[] times = runs(10, 1.2);
          times[random.nextInt(10)] *= 2;
          return race(times, runs(10, 1));
        };
    assertThat(percentFailing("20% slower with a doubled run", reference, 10, slower))
        .isGreaterThanOrEqualTo(95);
  }

  @Test
  void aReferenceCancelsDrift() {
    Supplier<Results> drifted = () -> race(runs(10, 1.1), runs(10, 1.1));
    assertThat(percentFailing("a machine 10% slower", "r", 10, drifted)).isLessThanOrEqualTo(5);
    assertThat(percentFailing("a machine 10% slower", null, 10, drifted)).isGreaterThan(95);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void fewRunsStillTellALargeRegressionFromNone(int runs) {
    Supplier<Results> doubled = () -> race(runs(runs, 2), runs(runs, 1));
    Supplier<Results> same = () -> race(runs(runs, 1), runs(runs, 1));
    for (String reference : new String[] {null, "r"}) {
      assertThat(percentFailing("twice as slow", reference, runs, doubled))
          .isGreaterThanOrEqualTo(90);
      assertThat(
              percent(
                  "no change",
                  reference,
                  runs,
                  same,
                  gate -> gate.outcome() == Gate.Outcome.FAILED))
          .isLessThanOrEqualTo(1);
    }
  }

  private double percentFailing(String what, String reference, int runs, Supplier<Results> now) {
    return percent(what, reference, runs, now, gate -> !gate.failures().isEmpty());
  }

  private double percent(
      String what, String reference, int runs, Supplier<Results> now, Predicate<Gate> counts) {
    long failed =
        Stream.generate(
                () ->
                    Samples.against(race(runs(runs, 1), runs(runs, 1)), now.get(), reference, 5.0))
            .limit(TRIALS)
            .filter(report -> counts.test(report.changes().gate()))
            .count();
    System.out.printf(
        "%s, %d runs, %s a reference: the gate fails in %.1f%%%n",
        what, runs, reference == null ? "without" : "with", 100.0 * failed / TRIALS);
    return 100.0 * failed / TRIALS;
  }

  /** With 3% of noise. */
  private double[] runs(int count, double median) {
    return DoubleStream.generate(() -> median * Math.exp(0.03 * random.nextGaussian()))
        .limit(count)
        .toArray();
  }

  private static Results race(double[] entry, double[] reference) {
    return results(timed(variant("a"), entry), timed(variant("r"), reference));
  }
}
