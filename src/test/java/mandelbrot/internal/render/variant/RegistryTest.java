package mandelbrot.internal.render.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import mandelbrot.Contract;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.RowSink;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RegistryTest {
  private static final boolean EXHAUSTIVE = Boolean.getBoolean("exhaustive");
  private static final int[] THREADS = {1, 2, 3, 7, 64};
  private static final Map<Integer, byte[]> REFERENCES = new HashMap<>();

  private static void check(Registry variant, int size, int threads) throws Exception {
    byte[] picture =
        Contract.of(variant.open(size, Settings.using(Source.all()).withThreads(threads)), size);
    assertThat(Arrays.mismatch(picture, REFERENCES.computeIfAbsent(size, Contract::reference)))
        .as("first wrong byte of %s at N=%d on %d threads", variant, size, threads)
        .isEqualTo(-1);
  }

  /** Native code and a GPU may be missing. Every other variant must run. */
  private static void assumeItCanRun(Registry variant) {
    Optional<String> obstacle = variant.obstacle(Settings.using(Source.all()));
    assumeTrue(
        obstacle.isEmpty()
            || Collections.disjoint(variant.needs(), Set.of(Source.CUDA, Source.MACHINE_CODE)),
        obstacle::get);
  }

  /** The sizes take the thread counts in turn; in an exhaustive run each takes them all. */
  private static void check(Registry variant, IntStream sizes) throws Exception {
    assumeItCanRun(variant);
    int turn = 0;
    for (int size : sizes.toArray()) {
      for (int i = 0; i < (EXHAUSTIVE && variant.isThreaded() ? THREADS.length : 1); i++) {
        check(variant, size, THREADS[turn++ % THREADS.length]);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void writesTheContractsBytesAtSizesUpTo300(Registry variant) throws Exception {
    // Every remainder of the widest tile and the highest band; then steps that meet 196, at which
    // another way of rounding c shows.
    check(variant, IntStream.rangeClosed(1, 300).filter(n -> EXHAUSTIVE || n <= 72 || n % 7 == 0));
  }

  @ParameterizedTest
  @EnumSource
  void writesTheContractsBytesAtRandomLargerSizes(Registry variant) throws Exception {
    check(variant, new Random(50).ints(5, 301, EXHAUSTIVE ? 2200 : 1200));
  }

  @ParameterizedTest
  @EnumSource
  void startsTheLargestPictureCorrectlyAndStopsWhenItsReaderDoes(Registry variant) {
    assumeItCanRun(variant);
    int size = Plane.MAX_SIZE;
    RowSink firstRow =
        new RowSink(size) {
          @Override
          protected void row(int y, byte[] bits) throws IOException {
            for (int x = 0; x < size; x++) {
              if (((bits[x / 8] & Pbm.bit(x)) != 0) != Contract.isBlack(2.0 * x / size - 1.5, -1)) {
                throw new IOException("wrong at " + x);
              }
            }
            throw new IOException("enough");
          }
        };
    assertThatThrownBy(
            () -> {
              try (Renderer renderer = variant.open(size, Settings.using(Source.all()))) {
                renderer.render(firstRow);
              }
            })
        .hasMessage("enough");
    assertThat(Pbm.fileBytes(size)).isEqualTo(125_000_000_019L);
  }
}
