package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.CountingOutputStream;
import org.junit.jupiter.api.Test;

class MandelbrotTest {
  @Test
  void everyListedVariantAndAutoRenderToAStream() throws IOException {
    List<String> names = new ArrayList<>(Mandelbrot.variants());
    assertThat(names).contains("single-threaded", "vector", "certified");
    names.add("auto");
    for (String name : names) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      Mandelbrot.render(name, 601, out);
      assertThat(out.toByteArray()).as(name).isEqualTo(Contract.reference(601));
    }
  }

  /** The stream interrupts as soon as it has the first pixels. */
  @Test
  void everyVariantStopsWithinABandOfAnInterrupt() {
    int size = 40_000;
    for (String name : Mandelbrot.variants()) {
      CountingOutputStream out =
          new CountingOutputStream(OutputStream.nullOutputStream()) {
            @Override
            protected void afterWrite(int count) {
              if (getByteCount() > 100) {
                Thread.currentThread().interrupt();
              }
            }
          };
      assertThatThrownBy(() -> Mandelbrot.render(name, size, out), name)
          .isInstanceOf(InterruptedIOException.class);
      assertThat(Thread.interrupted()).as(name).isTrue();
      assertThat(out.getByteCount()).as(name).isLessThan((long) size * size / 8 / 4);
    }
  }

  @Test
  void badArgumentsAreRefusedBeforeAnythingIsWritten() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThatThrownBy(() -> Mandelbrot.render("nope", 8, out))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("nope");
    assertThatThrownBy(() -> Mandelbrot.render("auto", 1_000_001, out))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(out.size()).isZero();
  }
}
