package mandelbrot.internal.render.assembler;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A pattern in the bytes on both sides of a buffer, which a stray write would change. */
public final class Guards {
  private static final byte PATTERN = (byte) 0xa5;

  private final NativeBuffer buffer;

  public Guards(NativeBuffer buffer) {
    this.buffer = buffer;
    byte[] content = new byte[buffer.bytes().capacity()];
    buffer.bytes().get(0, content);
    byte[] pattern = new byte[buffer.withMargins.capacity()];
    Arrays.fill(pattern, PATTERN);
    buffer.withMargins.put(0, pattern);
    buffer.bytes().put(0, content);
  }

  public static ByteBuffer withMargins(NativeBuffer buffer) {
    return buffer.withMargins;
  }

  /** Overwrites the buffer's content, to tell it from the guards. */
  public boolean areIntact() {
    byte[] pattern = new byte[buffer.withMargins.capacity()];
    Arrays.fill(pattern, PATTERN);
    buffer.bytes().put(0, pattern, 0, buffer.bytes().capacity());
    return buffer.withMargins.equals(ByteBuffer.wrap(pattern));
  }
}
