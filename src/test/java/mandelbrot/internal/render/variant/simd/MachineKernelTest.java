package mandelbrot.internal.render.variant.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import mandelbrot.internal.render.Kernel;
import mandelbrot.internal.render.KernelContract;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Guards;
import mandelbrot.internal.render.assembler.NativeBuffer;
import mandelbrot.internal.render.assembler.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The kernel's pixels, and that it keeps within its buffers. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "machine code needs Linux")
public class MachineKernelTest {
  /** For {@code OtherProcessorsTest}: at seeded sizes, and with the most that one call takes. */
  public static void checkPixelsAndGuards(int sizes) throws UnavailableException {
    for (int size : new Random(21).ints(sizes, 1, 40_000).toArray()) {
      MachineKernel kernel = MachineKernel.open(size, Log.SILENT);
      Guards workspace = new Guards(kernel.workspace);
      Guards realParts = new Guards(kernel.realParts);
      int[] columns = new Random(size).ints(1020 + size % 3, 0, (size + 7) / 8).toArray();
      double[] farOut = new Random(size).doubles(kernel.maxRows(), 0.9, 1).toArray();
      assertThat(KernelContract.wrongBytes(kernel, size, 10))
          .as("wrong bytes in scattered calls at N=%d", size)
          .isZero();
      assertThat(KernelContract.wrongBytes(kernel, size, columns, farOut))
          .as("wrong bytes in the largest call at N=%d", size)
          .isZero();
      assertThat(workspace.areIntact()).as("the workspace's guards at N=%d", size).isTrue();
      assertThat(realParts.areIntact()).as("the real parts' guards at N=%d", size).isTrue();
    }
  }

  @Test
  void aStrayWriteWouldBeNoticed() throws UnavailableException {
    NativeBuffer buffer = Processor.current().allocate(100);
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
            () -> kernel.iterate(new int[] {10}, new double[1], out),
            () -> kernel.iterate(new int[] {-1}, new double[1], out),
            () -> kernel.iterate(new int[1], new double[0], out),
            () -> kernel.iterate(new int[1], new double[kernel.maxRows() + 1], out),
            () -> kernel.iterate(new int[101], new double[1], out))) {
      assertThatThrownBy(call::run).isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  @Test
  void theCheckBeforeARenderRefusesAKernelWithOtherPixels() throws UnavailableException {
    Kernel shifted = MachineKernel.open(2000, Log.SILENT);
    assertThatThrownBy(() -> MachineKernel.check(shifted, 1000))
        .hasMessageContaining("wrong pixels");
  }
}
