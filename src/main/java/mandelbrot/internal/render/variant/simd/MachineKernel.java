package mandelbrot.internal.render.variant.simd;

import static mandelbrot.internal.render.JitHint.Compiler.QUICK;

import java.lang.ref.Reference;
import java.nio.LongBuffer;
import java.util.Arrays;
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
 * Runs {@link KernelListing}. Machine code checks nothing, so every address that it is given comes
 * from {@link NativeBuffer#addressOf}, which refuses any that reaches outside its buffer.
 */
@JitHint(QUICK)
public final class MachineKernel implements Kernel {
  private static final int MAX_ROWS = 64;

  /** The most columns in one call. Every width of block divides it. */
  private static final int MAX_COLUMNS = 1020;

  /** The room after each row of pixels: the last block may reach past it, and stores 8 bytes. */
  private static final int MARGIN = 16;

  // What follows the job in the workspace.
  private static final int CI = KernelListing.JOB_BYTES;
  private static final int COLUMNS = CI + Double.BYTES * MAX_ROWS;
  private static final int OUT = COLUMNS + Long.BYTES * MAX_COLUMNS;

  private static final int COLUMN_BYTES = 8 * Double.BYTES;

  private static boolean loaded;

  final NativeBuffer realParts;
  final NativeBuffer workspace;
  private final Processor processor;
  private final int columnsPerBlock;
  private final LongBuffer longs;

  /** The workspace as far as the pixels, which is filled here and then copied in one go. */
  private final long[] input = new long[OUT / 8];

  private byte[] output = new byte[0];

  private MachineKernel(Processor processor, NativeBuffer realParts) {
    this.processor = processor;
    this.realParts = realParts;
    columnsPerBlock = KernelListing.columnsPerBlock(processor.assembler());
    workspace = processor.allocate(OUT + MAX_ROWS * (MAX_COLUMNS + MARGIN));
    longs = workspace.bytes().asLongBuffer();
    input[KernelListing.TWO / 8] = Double.doubleToRawLongBits(2);
    Arrays.fill(
        input, KernelListing.FOUR / 8, KernelListing.BLOCK / 8, Double.doubleToRawLongBits(4));
  }

  /** The kernel for a picture of that size; or fails, with the reason and the remedy. */
  public static synchronized MachineKernel open(int size, Log log) throws UnavailableException {
    Processor processor = Processor.current();
    if (!loaded) {
      Assembler code = KernelListing.write(processor.assembler());
      new NativeLibrary().with(MachineKernel.class, "run", code).load();
      loaded = true;
    }
    // A comparison gives its first lane the lowest bit, and PBM its first pixel the highest.
    double[] reversed = new double[8 * Pbm.rowBytes(size)];
    for (int x = 0; x < reversed.length; x++) {
      reversed[x ^ 7] = Plane.realOrPadding(x, size);
    }
    MachineKernel kernel = new MachineKernel(processor, new NativeBuffer(reversed));
    check(kernel, size);
    log.stage("assembled and checked the kernel for " + processor.label());
    return kernel;
  }

  /** Checks a few blocks against the plain loop, in a row through the set and one on its edge. */
  static void check(Kernel kernel, int size) throws UnavailableException {
    int[] columns = new int[7];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = (Pbm.rowBytes(size) - 1) * i / (columns.length - 1);
    }
    double[] ci = {0.01, -0.65};
    byte[] out = new byte[ci.length * columns.length];
    kernel.iterate(columns, ci, out);
    for (int pixel = 0; pixel < 8 * out.length; pixel++) {
      int at = pixel / 8;
      double cr = Plane.realOrPadding(8 * columns[at % columns.length] + pixel % 8, size);
      boolean black = Plane.isBlack(cr, ci[at / columns.length]);
      if (black != ((out[at] & Pbm.bit(pixel)) != 0)) {
        throw new UnavailableException(
            "its code gives wrong pixels on this processor",
            "Use another variant, and please report this");
      }
    }
  }

  @Override
  public Kernel copy() {
    return new MachineKernel(processor, realParts);
  }

  @Override
  public int maxRows() {
    return MAX_ROWS;
  }

  @Override
  public void iterate(int[] columns, double[] ci, byte[] out) {
    Objects.checkIndex(ci.length - 1, MAX_ROWS);
    for (int row = 0; row < ci.length; row++) {
      input[CI / 8 + row] = Double.doubleToRawLongBits(ci[row]);
    }
    for (int first = 0; first < columns.length; first += MAX_COLUMNS) {
      int count = Math.min(MAX_COLUMNS, columns.length - first);
      int stride = count + MARGIN;
      call(listColumns(columns, first, count), ci.length, stride);
      // Copy from the buffer once, then row by row: arraycopy is fast even in the interpreter.
      if (output.length < ci.length * stride) {
        output = new byte[ci.length * stride];
      }
      workspace.bytes().get(OUT, output, 0, ci.length * stride);
      for (int row = 0; row < ci.length; row++) {
        System.arraycopy(output, row * stride, out, row * columns.length + first, count);
      }
    }
  }

  /**
   * Lists the address of each column's real parts, repeats the last until its block is full, and
   * returns the length of the list.
   */
  private int listColumns(int[] columns, int first, int count) {
    int known = realParts.bytes().capacity() / COLUMN_BYTES;
    long table = realParts.addressOf(0, known * COLUMN_BYTES);
    int length = (count + columnsPerBlock - 1) / columnsPerBlock * columnsPerBlock;
    for (int i = 0; i < length; i++) {
      int column = columns[first + (i < count ? i : count - 1)];
      if (column < 0 || column >= known) {
        throw new IndexOutOfBoundsException(column);
      }
      input[COLUMNS / 8 + i] = table + (long) COLUMN_BYTES * column;
    }
    return length;
  }

  private void call(int columns, int rows, int stride) {
    long list = workspace.addressOf(COLUMNS, Long.BYTES * columns);
    long ci = workspace.addressOf(CI, Double.BYTES * rows);
    input[KernelListing.FIRST_COLUMN / 8] = list;
    input[KernelListing.END_COLUMN / 8] = list + (long) Long.BYTES * columns;
    input[KernelListing.FIRST_ROW / 8] = ci;
    input[KernelListing.END_ROW / 8] = ci + (long) Double.BYTES * rows;
    input[KernelListing.PIXELS / 8] =
        workspace.addressOf(OUT, (rows - 1) * stride + columns + Long.BYTES);
    input[KernelListing.STRIDE / 8] = stride;
    longs.put(0, input, 0, COLUMNS / 8 + columns);
    try {
      run(workspace.addressOf(0, KernelListing.JOB_BYTES));
    } finally {
      // Until here, the collector must not free the buffers.
      Reference.reachabilityFence(this);
    }
  }

  private static native void run(long job);
}
