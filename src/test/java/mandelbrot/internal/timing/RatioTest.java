package mandelbrot.internal.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RatioTest {
  private static Times times(Random random, int runs, double median) {
    return new Times(
        Stream.generate(() -> median * Math.exp(0.05 * random.nextGaussian()))
            .limit(runs)
            .toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 10, 30})
  void theIntervalHoldsTheTrueRatioAbout95TimesIn100(int runs) {
    Random random = new Random(runs);
    int held = 0;
    for (int trial = 0; trial < 1000; trial++) {
      Ratio.Interval interval = Ratio.of(times(random, runs, 3), times(random, runs, 2)).interval();
      held += interval.low() <= 1.5 && 1.5 <= interval.high() ? 1 : 0;
    }
    assertThat(held).isBetween(935, 985);
  }

  @Test
  void oneRunNeverShowsAClearDifference() {
    Ratio ratio = Ratio.of(new Times(List.of(9.0)), new Times(List.of(1.0, 1.0)));
    assertThat(ratio.value()).isEqualTo(9);
    assertThat(ratio.isClear()).isFalse();
  }
}
