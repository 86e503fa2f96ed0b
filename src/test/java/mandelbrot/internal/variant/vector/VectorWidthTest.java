package mandelbrot.internal.variant.vector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mandelbrot.Contract;
import mandelbrot.internal.render.KernelRenderer;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.RowKernel;
import mandelbrot.internal.render.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The species is a constant, so each width needs a JVM of its own. */
class VectorWidthTest {
  @ParameterizedTest
  @ValueSource(ints = {128, 256, 512})
  void theKernelAloneWritesTheContractsBytesAtEachWidth(int bits) throws Exception {
    Process child =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "--add-modules=jdk.incubator.vector",
                "-Dmandelbrot.vector.bits=" + bits,
                "-cp",
                "target/classes" + File.pathSeparator + "target/test-classes",
                VectorWidthTest.class.getName())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
        .contains(bits + " bits, wrong at []");
  }

  @Test
  void theVariantRunsNothingButThatKernel() throws Exception {
    assertThat(new Vectorised(1, Settings.defaults()).kernel()).isInstanceOf(VectorKernel.class);
  }

  public static void main(String[] args) throws IOException {
    List<Integer> wrong = new ArrayList<>();
    for (int size :
        IntStream.concat(IntStream.rangeClosed(1, 70), IntStream.of(196, 301)).toArray()) {
      Renderer kernelOnly =
          new KernelRenderer(size, 1) {
            @Override
            protected RowKernel kernel() {
              return new VectorKernel();
            }
          };
      if (!Arrays.equals(Contract.of(kernelOnly, size), Contract.reference(size))) {
        wrong.add(size);
      }
    }
    System.out.println(VectorKernel.bits() + " bits, wrong at " + wrong);
  }
}
