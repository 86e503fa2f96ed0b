package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
