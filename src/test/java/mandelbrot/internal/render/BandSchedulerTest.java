package mandelbrot.internal.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import mandelbrot.internal.output.Sink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(20)
class BandSchedulerTest {
  private static final int SIZE = 1000;

  /** Rows that hold their own number, after {@code hook} has seen it. */
  private static Bands rows(IntConsumer hook) {
    return new Bands() {
      @Override
      public int maxRows() {
        return 1;
      }

      @Override
      public Painter painter() {
        return (y, end, band) -> {
          hook.accept(y);
          ByteBuffer.wrap(band).putInt(y);
        };
      }
    };
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 64})
  void rowsArriveInOrderAndPaintingNeverRunsFarAheadOfASlowReader(int threads) throws IOException {
    AtomicInteger painted = new AtomicInteger();
    List<Integer> written = new ArrayList<>();
    BandScheduler.render(
        SIZE,
        threads,
        rows(y -> painted.incrementAndGet()),
        bytes -> {
          LockSupport.parkNanos(written.isEmpty() ? 100_000_000 : 0);
          assertThat(painted.get() - written.size()).isLessThanOrEqualTo(8 * threads);
          written.add(bytes.getInt());
        });
    assertThat(written).isEqualTo(IntStream.range(0, SIZE).boxed().toList());
  }

  @ParameterizedTest
  @CsvSource({"1,0", "2,500", "7,999", "64,3"})
  void aWorkerThatThrowsFailsTheRunAndLeavesNoHole(int threads, int badRow) {
    List<Integer> written = new ArrayList<>();
    Bands bands =
        rows(
            y -> {
              if (y == badRow) {
                throw new IllegalStateException("boom");
              }
            });
    assertThatThrownBy(
            () -> BandScheduler.render(SIZE, threads, bands, b -> written.add(b.getInt())))
        .isInstanceOf(RenderException.class)
        .hasMessageContaining("boom");
    assertThat(written)
        .hasSizeLessThanOrEqualTo(badRow)
        .isEqualTo(IntStream.range(0, written.size()).boxed().toList());
  }

  @Test
  void aFailedWriteStopsEveryThread() {
    AtomicInteger painted = new AtomicInteger();
    Sink full =
        bytes -> {
          throw new IOException("full");
        };
    assertThatThrownBy(
            () -> BandScheduler.render(SIZE, 4, rows(y -> painted.incrementAndGet()), full))
        .hasMessage("full");
    assertThat(painted.get()).isLessThanOrEqualTo(32);
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(t -> t.getName().equals("mandelbrot-painter"));
  }
}
