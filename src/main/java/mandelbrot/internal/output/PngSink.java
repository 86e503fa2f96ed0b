package mandelbrot.internal.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import mandelbrot.internal.contract.Pbm;

/** Writes a raster as a 1-bit PNG. Unlike ImageIO it streams, so any size fits in memory. */
public final class PngSink extends RowSink {
  private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  private static final byte[] WHITE_THEN_BLACK = {-1, -1, -1, 0, 0, 0};
  private static final byte BIT_DEPTH = 1;
  private static final byte PALETTE_COLOURS = 3;
  private static final byte[] NO_FILTER = {0};
  private static final int CHUNK_BYTES = 64 * 1024;

  private final int size;
  private final Sink out;
  private final ByteBuffer pending;
  private final RunDeflater deflater;

  /** Starts the file; the last row ends it. */
  public PngSink(int size, Sink out) throws IOException {
    super(size);
    this.size = size;
    this.out = out;
    pending = ByteBuffer.allocate(CHUNK_BYTES + 2 * Pbm.rowBytes(size) + 256);
    deflater = new RunDeflater(pending);
    out.write(ByteBuffer.wrap(SIGNATURE));
    ByteBuffer header = ByteBuffer.allocate(13).putInt(size).putInt(size);
    chunk("IHDR", header.put(BIT_DEPTH).put(PALETTE_COLOURS).rewind());
    // With this palette a PBM row is a PNG row as it stands.
    chunk("PLTE", ByteBuffer.wrap(WHITE_THEN_BLACK));
  }

  @Override
  protected void row(int y, byte[] bits) throws IOException {
    deflater.write(NO_FILTER);
    deflater.write(bits);
    if (y == size - 1) {
      deflater.finish();
      chunk("IDAT", pending.flip());
      chunk("IEND", ByteBuffer.allocate(0));
    } else if (pending.position() >= CHUNK_BYTES) {
      chunk("IDAT", pending.flip());
      pending.clear();
    }
  }

  private void chunk(String type, ByteBuffer data) throws IOException {
    ByteBuffer chunk = ByteBuffer.allocate(12 + data.remaining());
    chunk.putInt(data.remaining()).put(type.getBytes(US_ASCII)).put(data);
    CRC32 crc = new CRC32();
    crc.update(chunk.array(), 4, chunk.position() - 4);
    out.write(chunk.putInt((int) crc.getValue()).flip());
  }
}
