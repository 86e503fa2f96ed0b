package mandelbrot.internal.render.variant.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import mandelbrot.internal.render.Kernel;
import mandelbrot.internal.render.KernelContract;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Guards;
import mandelbrot.internal.render.assembler.NativeBuffer;
import mandelbrot.internal.render.assembler.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** The kernel's pixels, and that it keeps within its buffers. */
@EnabledIf("mandelbrot.internal.render.assembler.Processor#knowsThisSystem")
public class MachineKernelTest {
  /** For {@code OtherProcessorsTest}: at seeded sizes around the most that is painted at once. */
  public static void checkPixelsAndGuards(int sizes) throws UnavailableException {
    for (int size : new Random(21).ints(sizes, 8150, 8350).toArray()) {
      MachineKernel kernel = MachineKernel.open(size, Log.SILENT);
      List<Guards> guards =
          Stream.of(kernel.realParts, kernel.data, kernel.rows, kernel.pixels)
              .map(Guards::new)
              .toList();
      Random random = new Random(size);
      for (int rows : new int[] {1, 5, kernel.maxRows()}) {
        // Unrelated rows, so that each meets a bad guess. The many are far out, where they are
        // quick.
        double[] ci = random.doubles(rows, rows > 5 ? 0.9 : -1, 1).toArray();
        assertThat(KernelContract.wrongBytes(kernel, size, ci))
            .as("wrong bytes at N=%d", size)
            .isZero();
      }
      assertThat(guards).as("the guards at N=%d", size).allMatch(Guards::areIntact);
    }
  }

  @Test
  void aStrayWriteWouldBeNoticed() throws UnavailableException {
    Processor.current();
    NativeBuffer buffer = new NativeBuffer(100);
    for (int at : new int[] {0, Guards.withMargins(buffer).capacity() - 1}) {
      Guards guards = new Guards(buffer);
      Guards.withMargins(buffer).put(at, (byte) 0);
      assertThat(guards.areIntact()).isFalse();
    }
  }

  @Test
  void whatWouldReachOutsideIsRefusedInJava() throws UnavailableException {
    Kernel kernel = MachineKernel.open(80, Log.SILENT);
    byte[] out = new byte[100];
    for (Runnable call :
        List.<Runnable>of(
            () -> kernel.iterate(new double[0], out),
            () -> kernel.iterate(new double[kernel.maxRows() + 1], out),
            () -> kernel.iterate(new double[11], out))) {
      assertThatThrownBy(call::run).isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  @Test
  void theCheckBeforeARenderRefusesAKernelWithOtherPixels() throws UnavailableException {
    Kernel shifted = MachineKernel.open(995, Log.SILENT);
    assertThatThrownBy(() -> MachineKernel.check(shifted, 1000))
        .hasMessageContaining("wrong pixels");
  }
}
