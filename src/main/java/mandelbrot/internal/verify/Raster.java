package mandelbrot.internal.verify;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import mandelbrot.internal.image.Pbm;

/** Reads what follows a header as packed rows, and notices if there is too little or too much. */
final class Raster {
  /** How the pixels are written. */
  enum Encoding {
    PACKED,
    /** Packed, and then a carriage return was put before each line feed. */
    CRLF,
    PLAIN
  }

  private final BufferedInputStream in;
  private final Encoding encoding;
  private final int size;
  private int rows;

  /** Bytes, or pixels of a plain raster. */
  private long received;

  Raster(InputStream in, Encoding encoding, int size) {
    this.in = new BufferedInputStream(in, Capture.HEAD_BYTES);
    this.encoding = encoding;
    this.size = size;
  }

  /** Whether these bytes could be the start of a plain raster. */
  static boolean looksPlain(byte[] bytes, int from) {
    for (int at = from; at < bytes.length; at++) {
      if (bytes[at] != '0' && bytes[at] != '1' && !Header.isWhitespace(bytes[at])) {
        return false;
      }
    }
    return true;
  }

  /** Fills the next row, or returns false if there is no whole row left. */
  boolean next(byte[] row) throws IOException {
    if (rows == size) {
      return false;
    }
    int count = encoding == Encoding.PLAIN ? readDigits(row) : readBytes(row);
    received += count;
    if (count < (encoding == Encoding.PLAIN ? size : row.length)) {
      return false;
    }
    rows++;
    return true;
  }

  boolean isComplete() {
    return rows == size;
  }

  private int readBytes(byte[] row) throws IOException {
    if (encoding == Encoding.PACKED) {
      return in.readNBytes(row, 0, row.length);
    }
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
    } while (Header.isWhitespace(c));
    return c;
  }

  private int peek() throws IOException {
    in.mark(1);
    int c = in.read();
    in.reset();
    return c;
  }

  /**
   * What is wrong with the length, once {@link #next} has returned false.
   *
   * @param refused true if the output went on past the end of the stream
   */
  Optional<String> lengthFinding(boolean refused) throws IOException {
    if (encoding == Encoding.PLAIN) {
      skipWhitespace();
      in.reset();
    }
    byte[] stray = in.readNBytes(Words.QUOTED + 1);
    String quoted = Words.quote(stray, 0, stray.length);
    if (isComplete() && stray.length > 0) {
      long count = stray.length + in.transferTo(OutputStream.nullOutputStream());
      String amount = (refused ? "at least " : "") + Words.count(count, "byte");
      return Optional.of(
          "The picture must be the end of the output, but is followed by "
              + amount
              + ": "
              + quoted
              + ".");
    }
    if (stray.length > 0) {
      return Optional.of(
          "In row " + rows + " the P1 raster has something other than 0 and 1: " + quoted + ".");
    }
    if (refused) {
      return Optional.of(
          "The output is far too long for N=" + size + ", and was not read to its end.");
    }
    if (isComplete()) {
      return Optional.empty();
    }
    String expected =
        encoding == Encoding.PLAIN
            ? Words.count((long) size * size, "pixel")
            : Words.count(Pbm.rasterBytes(size), "byte");
    return Optional.of(
        "The output is cut short: the raster has "
            + received
            + " of its "
            + expected
            + ", and ends in row "
            + rows
            + ". Flush the output before the program exits.");
  }
}
