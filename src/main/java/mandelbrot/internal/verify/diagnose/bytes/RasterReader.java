package mandelbrot.internal.verify.diagnose.bytes;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.verify.diagnose.bytes.RowLayout.Encoding;

/** Reads what follows a header as packed rows. */
public final class RasterReader {
  public final RowLayout layout;
  public final int size;

  private final BufferedInputStream in;
  private int rows;

  /** How many bytes were read, or how many pixels if the raster is plain or unpadded. */
  private long received;

  // The byte in which the last unpadded row ended, and how many of its bits are still unread.
  private int partByte;
  private int bitsLeft;

  /** Starts at the first row. It ends any earlier replay of that output. */
  public RasterReader(CapturedOutput output, RowLayout layout) throws IOException {
    in = new BufferedInputStream(output.replay(layout.start()), CapturedOutput.HEAD_BYTES);

    this.layout = layout;
    size = output.size();
  }

  /** Fills the next row, or returns false if there is no whole row left. */
  public boolean next(byte[] row) throws IOException {
    if (isComplete()) {
      return false;
    }
    Encoding encoding = layout.encoding();
    int surplusPerRow = layout.surplusPerRow();
    row[row.length - 1] = 0;
    int count =
        switch (encoding) {
          case PACKED ->
              in.readNBytes(row, 0, row.length + Math.min(0, surplusPerRow))
                  + in.readNBytes(Math.max(0, surplusPerRow)).length;
          case CRLF -> readWithoutCarriageReturns(row);
          case PLAIN, UNPADDED -> readPixels(row);
        };
    received += count;
    boolean countsPixels = encoding == Encoding.PLAIN || encoding == Encoding.UNPADDED;
    if (count < (countsPixels ? size : row.length + Math.min(0, surplusPerRow))) {
      return false;
    }
    rows++;
    return true;
  }

  public boolean isComplete() {
    return rows == size;
  }

  private int readWithoutCarriageReturns(byte[] row) throws IOException {
    int filled = 0;
    for (int count; (count = in.readNBytes(row, filled, row.length - filled)) > 0; ) {
      int end = filled + count;
      for (int at = filled; at < end; at++) {
        if (row[at] != '\r' || (at + 1 < end ? row[at + 1] : peek()) != '\n') {
          row[filled++] = row[at];
        }
      }
    }
    return filled;
  }

  private int readPixels(byte[] row) throws IOException {
    Arrays.fill(row, (byte) 0);
    for (int x = 0; x < size; x++) {
      int pixel = layout.encoding() == Encoding.PLAIN ? nextDigit() : nextBit();
      if (pixel < 0) {
        return x;
      }
      row[x / 8] |= (byte) (pixel * Pbm.bit(x));
    }
    return size;
  }

  /** Returns -1 at the end. */
  private int nextBit() throws IOException {
    if (bitsLeft == 0) {
      partByte = in.read();
      bitsLeft = 8;
    }
    return partByte < 0 ? -1 : partByte >> --bitsLeft & 1;
  }

  /** Returns -1 at anything but a 0 or a 1, and leaves that unread. */
  private int nextDigit() throws IOException {
    int c = skipWhitespace();
    if (c == '0' || c == '1') {
      return c - '0';
    }
    in.reset();
    return -1;
  }

  /** Returns the byte after the whitespace, which a reset puts back. */
  private int skipWhitespace() throws IOException {
    int c;
    do {
      in.mark(1);
      c = in.read();
    } while (PbmHeader.isWhitespace(c));
    return c;
  }

  private int peek() throws IOException {
    in.mark(1);
    int c = in.read();
    in.reset();
    return c;
  }

  /** How many whole rows have been read. */
  public int rows() {
    return rows;
  }

  public long received() {
    return received;
  }

  /** Up to so many of the bytes after those read, and in a plain raster after any whitespace. */
  public byte[] following(int most) throws IOException {
    if (layout.encoding() == Encoding.PLAIN) {
      skipWhitespace();
      in.reset();
    }
    return in.readNBytes(most);
  }

  /** Returns how many bytes were left. */
  public long skipRest() throws IOException {
    return in.transferTo(OutputStream.nullOutputStream());
  }
}
