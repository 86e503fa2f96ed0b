package mandelbrot.internal.verify.diagnose;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.verify.diagnose.RowLayout.Encoding;

/** Reads what follows a header as packed rows, and says how their length is wrong, but not why. */
final class RasterReader {
  final RowLayout layout;
  final int size;
  private final CapturedOutput output;
  private final BufferedInputStream in;
  private int rows;

  /** How many bytes were read, or how many pixels if the raster is plain or unpadded. */
  private long received;

  // The byte in which the last unpadded row ended, and how many of its bits are still unread.
  private int partByte;
  private int bitsLeft;

  /** Starts at the first row. It ends any earlier replay of that output. */
  RasterReader(CapturedOutput output, RowLayout layout) throws IOException {
    in = new BufferedInputStream(output.replay(layout.start()), CapturedOutput.HEAD_BYTES);
    this.output = output;
    this.layout = layout;
    size = output.size();
  }

  /** Fills the next row, or returns false if there is no whole row left. */
  boolean next(byte[] row) throws IOException {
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

  boolean isComplete() {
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

  /** How the raster is too short or too long, once its last whole row has been read. */
  Optional<Finding> lengthFault() throws IOException {
    if (layout.fault().isPresent()) {
      return layout.fault().map(it -> it.detailed(bytes(output.length() - layout.start())));
    }
    if (layout.encoding() == Encoding.PLAIN) {
      skipWhitespace();
      in.reset();
    }
    byte[] stray = in.readNBytes(Phrases.QUOTED + 1);
    if (stray.length > 0) {
      String where = "In row " + rows + " stands " + Phrases.quote(stray) + ".";
      return Optional.of(isComplete() ? surplus(stray) : Fault.NOT_A_DIGIT.found(where));
    }
    if (output.refused()) {
      return Optional.of(Fault.ENDLESS.found());
    }
    return isComplete() ? Optional.empty() : Optional.of(shortfall());
  }

  /** For an output of the wrong length whose rows do not line up. */
  Finding misaligned(int headerEnd) {
    long length = output.length() - headerEnd;
    String atLeast = "It has at least %s bytes and must have %s.";
    return Fault.MISALIGNED.found(
        output.refused() ? atLeast.formatted(length, Pbm.rasterBytes(size)) : bytes(length));
  }

  private Finding surplus(byte[] stray) throws IOException {
    long count = stray.length + in.transferTo(OutputStream.nullOutputStream());
    boolean inRows = layout.encoding() != Encoding.PLAIN && count % Pbm.rowBytes(size) == 0;
    if (inRows && !output.refused() && !Phrases.isText(stray)) {
      return wholeRows("long", received + count);
    }
    String amount = (output.refused() ? "at least " : "") + Phrases.count(count, "byte");
    return Fault.BYTES_AFTER.found(
        "It is followed by " + amount + ": " + Phrases.quote(stray) + ".");
  }

  private Finding shortfall() {
    if (layout.encoding() == Encoding.PLAIN) {
      String pixels = Phrases.count((long) size * size, "pixel");
      return Fault.CUT_SHORT.found("The raster has " + received + " of its " + pixels + ".");
    }
    if (received == 0) {
      return Fault.NO_RASTER.found(bytes(0) + (size < 8 ? " A row takes (N + 7) / 8 bytes." : ""));
    }
    if (rows == 0) {
      // Without a whole row to compare, nothing shows that it is the end that is missing.
      return Fault.NO_WHOLE_ROW.found(bytes(received));
    }
    return received % Pbm.rowBytes(size) == 0
        ? wholeRows("short", received)
        : Fault.CUT_SHORT.found(bytes(received) + " It ends in row " + rows + ".");
  }

  private Finding wholeRows(String how, long length) {
    String count = Phrases.count(length / Pbm.rowBytes(size), "row");
    String detail = "It has %s instead of %s. %s".formatted(count, size, bytes(length));
    return Fault.WHOLE_ROWS.with(how).detailed(detail);
  }

  private String bytes(long length) {
    return "The raster has %s and must have %s, which makes %s with the header."
        .formatted(Phrases.count(length, "byte"), Pbm.rasterBytes(size), Pbm.fileBytes(size));
  }
}
