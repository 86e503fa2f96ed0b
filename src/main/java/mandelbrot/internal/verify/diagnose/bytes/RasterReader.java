package mandelbrot.internal.verify.diagnose.bytes;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.verify.capture.CapturedOutput;
import mandelbrot.internal.verify.capture.PbmHeader;

/** Reads what follows a header as packed rows. */
public final class RasterReader {
  /** How the pixels are written. */
  public enum Encoding {
    PACKED,
    /** Packed, but each row lacks its last byte. */
    SHORT_ROWS,
    /** Packed, with one more byte after each row. */
    LONG_ROWS,
    /** Packed, and then a carriage return was put before each line feed. */
    CRLF,
    PLAIN
  }

  private final BufferedInputStream in;
  private final Encoding encoding;
  private final int size;
  private int rows;
  private long received;

  public RasterReader(InputStream in, Encoding encoding, int size) {
    this.in = new BufferedInputStream(in, CapturedOutput.HEAD_BYTES);
    this.encoding = encoding;
    this.size = size;
  }

  /** Fills the next row, or returns false if there is no whole row left. */
  public boolean next(byte[] row) throws IOException {
    if (rows == size) {
      return false;
    }
    row[row.length - 1] = 0;
    int count =
        switch (encoding) {
          case PACKED -> in.readNBytes(row, 0, row.length);
          case SHORT_ROWS -> in.readNBytes(row, 0, row.length - 1);
          case LONG_ROWS -> in.readNBytes(row, 0, row.length) + in.readNBytes(1).length;
          case CRLF -> readWithoutCarriageReturns(row);
          case PLAIN -> readDigits(row);
        };
    received += count;
    if (count < (encoding == Encoding.PLAIN ? size : row.length + surplusPerRow())) {
      return false;
    }
    rows++;
    return true;
  }

  public boolean isComplete() {
    return rows == size;
  }

  Encoding encoding() {
    return encoding;
  }

  public int surplusPerRow() {
    return encoding == Encoding.SHORT_ROWS ? -1 : encoding == Encoding.LONG_ROWS ? 1 : 0;
  }

  int rows() {
    return rows;
  }

  /** Bytes, or pixels of a plain raster. */
  long received() {
    return received;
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

  private int readDigits(byte[] row) throws IOException {
    Arrays.fill(row, (byte) 0);
    for (int x = 0; x < size; x++) {
      int c = skipWhitespace();
      if (c != '0' && c != '1') {
        in.reset();
        return x;
      }
      row[x / 8] |= (byte) (c == '1' ? Pbm.bit(x) : 0);
    }
    return size;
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

  /** Up to that many of the bytes that {@link #next} has left unread. */
  byte[] following(int count) throws IOException {
    if (encoding == Encoding.PLAIN) {
      skipWhitespace();
      in.reset();
    }
    return in.readNBytes(count);
  }

  /** Returns how many bytes were left. */
  long skipRest() throws IOException {
    return in.transferTo(OutputStream.nullOutputStream());
  }
}
