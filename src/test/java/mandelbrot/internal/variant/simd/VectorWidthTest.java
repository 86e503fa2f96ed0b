package mandelbrot.internal.variant.simd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mandelbrot.Contract;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.Plane;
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
  void theKernelWritesTheContractsBytesAtEachWidthWhateverItGuesses(int bits) throws Exception {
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
        .contains(bits + " bits, wrong sizes [], wrong rows [] and []");
  }

  @Test
  void theVariantRunsNothingButThatKernel() throws Exception {
    assertThat(new Vectorised(1, Settings.defaults()).kernel()).isInstanceOf(GuessingKernel.class);
  }

  public static void main(String[] args) throws IOException {
    System.out.printf(
        "%s bits, wrong sizes %s, wrong rows %s and %s%n",
        VectorKernel.bits(),
        wrongSizes(),
        wrongRowsInRandomOrder(GuessingKernel::new),
        wrongRowsInRandomOrder(size -> new AllStepsKernel(Pbm.rowBytes(size))));
  }

  private static List<Integer> wrongSizes() throws IOException {
    List<Integer> wrong = new ArrayList<>();
    for (int size :
        IntStream.concat(IntStream.rangeClosed(1, 70), IntStream.of(196, 301)).toArray()) {
      Renderer withoutWarmUp =
          new KernelRenderer(size, 1) {
            @Override
            protected RowKernel kernel() {
              return new GuessingKernel(size);
            }

            @Override
            protected double[] realParts() {
              return Vectorised.inLaneOrder(super.realParts());
            }
          };
      if (!Arrays.equals(Contract.of(withoutWarmUp, size), Contract.reference(size))) {
        wrong.add(size);
      }
    }
    return wrong;
  }

  /** Each row meets the guesses and the leftover bytes of an unrelated one. */
  private static List<Integer> wrongRowsInRandomOrder(IntFunction<RowKernel> kernelForSize) {
    int size = 333;
    int rowBytes = Pbm.rowBytes(size);
    byte[] file = Contract.reference(size);
    double[] cr = Vectorised.inLaneOrder(Plane.realParts(size));
    RowKernel kernel = kernelForSize.apply(size);
    List<Integer> wrong = new ArrayList<>();
    for (int y : new Random(5).ints(300, 0, size).toArray()) {
      byte[] row = new byte[rowBytes];
      kernel.iterate(cr, rowBytes, Plane.imaginary(y, size), row, 0);
      int start = file.length - (size - y) * rowBytes;
      if (!Arrays.equals(row, Arrays.copyOfRange(file, start, start + rowBytes))) {
        wrong.add(y);
      }
    }
    return wrong;
  }
}
