package mandelbrot.internal.render.variant.cuda;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import mandelbrot.internal.render.RenderException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpotCheckTest {
  @Property(tries = 200, seed = "1")
  void aRightBandPassesUntilItIsPoisoned(
      @ForAll @IntRange(min = 1, max = 300) int size,
      @ForAll @IntRange(max = 299) int start,
      @ForAll @IntRange(min = 1, max = 9) int height) {
    int firstRow = start % size;
    int rows = Math.min(height, size - firstRow);
    ByteBuffer band = ByteBuffer.wrap(Pictures.expected(size, firstRow, rows));
    SpotCheck check = new SpotCheck(size, firstRow, rows);
    assertThatCode(() -> check.verify(band, "GPU")).doesNotThrowAnyException();
    check.poison(band);
    assertThatThrownBy(() -> check.verify(band, "GPU")).isInstanceOf(RenderException.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 200, 1001, 16_000, 32_000, 64_000, 160_000})
  void everyBandIsSampledInBothColours(int size) {
    Layout layout = Layout.within(size, Long.MAX_VALUE);
    byte[] white = new byte[layout.bandBytes()];
    byte[] black = new byte[layout.bandBytes()];
    Arrays.fill(black, (byte) -1);
    for (int row = 0; row < size; row += layout.bandRows()) {
      SpotCheck check = new SpotCheck(size, row, Math.min(layout.bandRows(), size - row));
      assertThatThrownBy(() -> check.verify(ByteBuffer.wrap(black), "GPU"), "row %d", row)
          .hasMessageContaining("must be white");
      if (size > 1) {
        assertThatThrownBy(() -> check.verify(ByteBuffer.wrap(white), "GPU"), "row %d", row)
            .hasMessageContaining("must be black");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 500, 1000, 1700})
  void theRowsOfAnEarlierBandDoNotPass(int firstRow) {
    ByteBuffer stale = ByteBuffer.wrap(Pictures.expected(2000, firstRow - 80, 10));
    assertThatThrownBy(() -> new SpotCheck(2000, firstRow, 10).verify(stale, "GPU"))
        .isInstanceOf(RenderException.class);
  }
}
