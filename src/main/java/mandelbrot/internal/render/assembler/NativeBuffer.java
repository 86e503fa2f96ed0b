package mandelbrot.internal.render.assembler;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Memory that machine code can use: it never moves, and it starts at a cache line. */
public final class NativeBuffer {
  /** Its place in JNI's table of functions. */
  static final int GET_DIRECT_BUFFER_ADDRESS = 230;

  private static final int LINE = 64;

  /** With the unused bytes on both sides, in which tests look for stray writes. */
  final ByteBuffer withMargins;

  private final ByteBuffer bytes;
  private final long address;

  /** Zeroed memory. {@link Processor#current} gives the native method below its code. */
  public NativeBuffer(int length) {
    withMargins = ByteBuffer.allocateDirect(length + 3 * LINE);
    long first = address(withMargins);
    address = (first + 2 * LINE) & -LINE;
    bytes = withMargins.slice((int) (address - first), length).order(ByteOrder.nativeOrder());
  }

  /** The same, filled with those values. */
  public NativeBuffer(double[] values) {
    this(Double.BYTES * values.length);
    bytes.asDoubleBuffer().put(values);
  }

  /** It holds while this is reachable. */
  public long address() {
    return address;
  }

  private static native long address(ByteBuffer direct);

  /** The address of some bytes, which must all lie inside. */
  public long addressOf(int offset, int length) {
    return address + Objects.checkFromIndexSize(offset, length, bytes.capacity());
  }

  public ByteBuffer bytes() {
    return bytes;
  }
}
