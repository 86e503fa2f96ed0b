package mandelbrot.internal.render.variant.simd;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;
import static mandelbrot.internal.render.variant.simd.KernelListing.STRIDE;

import java.util.Objects;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.JitHint;
import mandelbrot.internal.render.Kernel;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Assembler;
import mandelbrot.internal.render.assembler.NativeBuffer;
import mandelbrot.internal.render.assembler.NativeLibrary;
import mandelbrot.internal.render.assembler.Processor;

/**
 * Runs {@link KernelListing}. Machine code checks nothing, so every address that varies comes from
 * {@link NativeBuffer#addressOf}, which refuses any that reaches outside its buffer.
 */
public final class MachineKernel implements Kernel {
  private static final int MAX_ROWS = 64;

  /**
   * The most columns that are painted before they are copied out. Every width of block divides it,
   * and a row has room for the 8 bytes that its last block stores.
   */
  private static final int MAX_COLUMNS = 1020;

  private static final int COLUMN_BYTES = 8 * Double.BYTES;

  private static boolean loaded;

  final NativeBuffer realParts, data;
  final NativeBuffer rows = new NativeBuffer(Long.BYTES + MAX_ROWS * Double.BYTES);
  final NativeBuffer pixels = new NativeBuffer(MAX_ROWS * STRIDE);
  private final byte[] copied = new byte[MAX_ROWS * STRIDE];
  private final Assembler code;
  private final int rowBytes;

  private MachineKernel(Assembler code, int rowBytes, NativeBuffer realParts) {
    this.code = code;
    this.rowBytes = rowBytes;
    this.realParts = realParts;
    data = code.newData();
  }

  /** The kernel for a picture of that size; or fails, with the reason and the remedy. */
  public static synchronized MachineKernel open(int size, Log log) throws UnavailableException {
    Processor processor = Processor.current();
    Assembler code = KernelListing.write(processor.assembler());
    if (!loaded) {
      new NativeLibrary().with(MachineKernel.class, "run", code).load();
      loaded = true;
    }
    // A comparison gives its first lane the lowest bit, and PBM its first pixel the highest.
    double[] reversed = new double[8 * (Pbm.rowBytes(size) + KernelListing.columnsPerBlock(code))];
    for (int x = 0; x < reversed.length; x++) {
      reversed[x ^ 7] = Plane.realOrPadding(x, size);
    }
    MachineKernel kernel = new MachineKernel(code, Pbm.rowBytes(size), new NativeBuffer(reversed));
    check(kernel, size);
    log.stage("assembled and checked the kernel for " + processor.label());
    return kernel;
  }

  /** Checks a few bytes against the plain loop, in a row through the set and one on its edge. */
  static void check(Kernel kernel, int size) throws UnavailableException {
    int[] y = {size / 2, size / 6};
    int rowBytes = Pbm.rowBytes(size);
    byte[] out = new byte[y.length * rowBytes];
    kernel.iterate(new double[] {Plane.imaginary(y[0], size), Plane.imaginary(y[1], size)}, out);
    for (int at = out.length - 1; at >= 0; at -= 1 + out.length / 14) {
      if (out[at] != Plane.pixels(at % rowBytes, y[at / rowBytes], size)) {
        throw new UnavailableException(
            "its code gives wrong pixels on this processor",
            "Use another variant, and please report this");
      }
    }
  }

  @Override
  public Kernel copy() {
    return new MachineKernel(code, rowBytes, realParts);
  }

  @Override
  public int maxRows() {
    return MAX_ROWS;
  }

  @Override
  public void iterate(double[] ci, byte[] out) {
    Objects.checkIndex(ci.length - 1, MAX_ROWS);
    rows.bytes().putLong(0, ci.length).asDoubleBuffer().put(1, ci);
    for (int first = 0; first < rowBytes; first += MAX_COLUMNS) {
      int count = Math.min(MAX_COLUMNS, rowBytes - first);
      paint(first, count);
      // Copy from the buffer once, then row by row: arraycopy is fast even in the interpreter.
      pixels.bytes().get(0, copied, 0, ci.length * STRIDE);
      for (int row = 0; row < ci.length; row++) {
        System.arraycopy(copied, row * STRIDE, out, row * rowBytes + first, count);
      }
    }
  }

  @JitHint(QUICK)
  private void paint(int first, int count) {
    int block = KernelListing.columnsPerBlock(code);
    long cr = realParts.addressOf(COLUMN_BYTES * first, COLUMN_BYTES * (count + block));
    long out = pixels.addressOf(0, (MAX_ROWS - 1) * STRIDE + count + Long.BYTES);
    for (long column = 0; column < count; column += block) {
      run(data.address(), cr + COLUMN_BYTES * column, rows.address(), out + column);
    }
  }

  /** Not static: while it runs, this stays reachable, so the collector cannot free the buffers. */
  private native void run(long data, long realParts, long rows, long pixels);
}
