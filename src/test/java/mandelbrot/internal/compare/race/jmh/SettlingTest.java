package mandelbrot.internal.compare.race.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class SettlingTest {
  private long nanos;

  /**
   * Warms up a call that takes so many milliseconds at each second, and returns when that ended.
   */
  private double secondsToWarm(DoubleUnaryOperator millisAt) throws Exception {
    Settling.warmUp(
        () -> {
          long call = (long) (1e6 * millisAt.applyAsDouble(nanos / 1e9));
          nanos += call;
          return call;
        },
        () -> nanos);
    return nanos / 1e9;
  }

  @Test
  void aSteadyProgramIsWarmAfterASecond() throws Exception {
    assertThat(secondsToWarm(at -> 10)).isEqualTo(1);
  }

  @Test
  void aProgramIsWarmedUntilItStopsFalling() throws Exception {
    assertThat(secondsToWarm(at -> Math.max(20, 100 - 20 * at))).isBetween(4.5, 5.5);
  }

  @Test
  void oneThatNeverStopsIsNotCalledWarm() {
    assertThatThrownBy(() -> secondsToWarm(at -> 100 * Math.pow(0.9, at))).hasMessage("never warm");
  }
}
