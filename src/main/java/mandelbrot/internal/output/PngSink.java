package mandelbrot.internal.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Writes a raster as a 1-bit PNG. Unlike ImageIO it streams, so any size fits in memory. */
public final class PngSink extends RowSink {
  private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  private static final byte[] WHITE_THEN_BLACK = {-1, -1, -1, 0, 0, 0};
  private static final byte BIT_DEPTH = 1;
  private static final byte PALETTE_COLOURS = 3;
  private static final byte NO_FILTER = 0;

  private final int size;
  private final Sink out;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private final DeflaterOutputStream deflater = new DeflaterOutputStream(pending);

  /** Starts the file; the last row ends it. */
  public PngSink(int size, Sink out) throws IOException {
    super(size);
    this.size = size;
    this.out = out;
    out.write(ByteBuffer.wrap(SIGNATURE));
    ByteBuffer header = ByteBuffer.allocate(13).putInt(size).putInt(size);
    chunk("IHDR", header.put(BIT_DEPTH).put(PALETTE_COLOURS).array());
    // With this palette a PBM row is a PNG row as it stands.
    chunk("PLTE", WHITE_THEN_BLACK);
  }

  @Override
  protected void row(int y, byte[] bits) throws IOException {
    deflater.write(NO_FILTER);
    deflater.write(bits);
    boolean last = y == size - 1;
    if (last) {
      deflater.close();
    }
    if (last || pending.size() >= 64 * 1024) {
      chunk("IDAT", pending.toByteArray());
      pending.reset();
    }
    if (last) {
      chunk("IEND", new byte[0]);
    }
  }

  private void chunk(String type, byte[] data) throws IOException {
    ByteBuffer chunk = ByteBuffer.allocate(12 + data.length);
    chunk.putInt(data.length).put(type.getBytes(US_ASCII)).put(data);
    CRC32 crc = new CRC32();
    crc.update(chunk.array(), 4, 4 + data.length);
    out.write(chunk.putInt((int) crc.getValue()).flip());
  }
}
