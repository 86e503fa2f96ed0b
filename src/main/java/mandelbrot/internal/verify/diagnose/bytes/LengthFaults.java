package mandelbrot.internal.verify.diagnose.bytes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.verify.capture.CapturedOutput;
import mandelbrot.internal.verify.capture.PbmHeader;
import mandelbrot.internal.verify.diagnose.bytes.RasterReader.Encoding;
import mandelbrot.internal.verify.diagnose.wording.Finding;
import mandelbrot.internal.verify.diagnose.wording.Phrases;

/** Why a raster is too short or too long. */
public final class LengthFaults {
  private static final String SHORT_ROWS =
      "Each row is a byte short. A row takes (N + 7) / 8 bytes: N / 8 rounds down.";
  private static final String LONG_ROWS =
      "Each row is a byte too long. A row takes (N + 7) / 8 bytes, and no line end follows it.";
  private static final String FLUSH =
      "It stops just where a buffer would. Flush the output before the program exits.";

  /** The buffer of Java's BufferedOutputStream and of Rust's BufWriter. */
  private static final int USUAL_BUFFER = 8192;

  private static final int SMALLEST_BUFFER = 512;

  private LengthFaults() {}

  /** For a raster that has been read to its last whole row. */
  public static List<Finding> of(RasterReader raster, CapturedOutput output) throws IOException {
    int size = output.size();
    if (raster.surplusPerRow() != 0) {
      String explanation = raster.surplusPerRow() < 0 ? SHORT_ROWS : LONG_ROWS;
      return List.of(new Finding(explanation, bytes(raster.received(), size)));
    }
    byte[] stray = raster.following(Phrases.QUOTED + 1);
    String quoted = Phrases.quote(stray, 0, stray.length);
    if (raster.isComplete() && stray.length > 0) {
      long count = stray.length + raster.skipRest();
      boolean rows = raster.encoding() != Encoding.PLAIN && count % Pbm.rowBytes(size) == 0;
      if (rows && !output.refused() && !isText(stray)) {
        return List.of(wholeRows("long", raster.received() + count, size));
      }
      String amount = (output.refused() ? "at least " : "") + Phrases.count(count, "byte");
      return List.of(
          new Finding(
              "The picture must be the end of the output.",
              "It is followed by " + amount + ": " + quoted + "."));
    }
    if (stray.length > 0) {
      String where = "In row " + raster.rows() + " stands " + quoted + ".";
      return List.of(new Finding("The P1 raster has something other than 0 and 1.", where));
    }
    if (output.refused()) {
      return List.of(new Finding("The output is far too long, and was not read to its end."));
    }
    return raster.isComplete() ? List.of() : shortfall(raster, output.length(), size);
  }

  private static List<Finding> shortfall(RasterReader raster, long fileBytes, int size) {
    long received = raster.received();
    if (raster.encoding() == Encoding.PLAIN) {
      String pixels = Phrases.count((long) size * size, "pixel");
      String detail = "The raster has " + received + " of its " + pixels + ".";
      return List.of(new Finding("The output is cut short.", detail));
    }
    if (received == 0 && size < 8) {
      String causes = "Either N / 8 was not rounded up, or the output was left in a buffer.";
      return List.of(new Finding("Nothing follows the header. " + causes, bytes(0, size)));
    }
    List<Finding> findings = new ArrayList<>();
    if (received == 0) {
      findings.add(new Finding("Nothing follows the header.", bytes(0, size)));
    } else if (received % Pbm.rowBytes(size) == 0) {
      findings.add(wholeRows("short", received, size));
    } else {
      String end = " It ends in row " + raster.rows() + ".";
      findings.add(new Finding("The output is cut short.", bytes(received, size) + end));
    }
    if (couldBeBuffered(received, fileBytes - received, size)) {
      findings.add(new Finding(FLUSH));
    }
    return findings;
  }

  /** Whether the missing bytes are those that a buffer would still hold, with or without header. */
  private static boolean couldBeBuffered(long received, long header, int size) {
    long missing = Pbm.rasterBytes(size) - received;
    if (received == 0) {
      return missing <= 8 * USUAL_BUFFER;
    }
    int rowBytes = Pbm.rowBytes(size);
    long batch = USUAL_BUFFER / rowBytes * (long) rowBytes;
    for (long before : new long[] {0, header}) {
      // Some buffers are written out when they are full, and others when the next row will not fit.
      long full = Long.lowestOneBit(before + received);
      long firstBatch = (USUAL_BUFFER - before) / rowBytes * rowBytes;
      if ((full >= SMALLEST_BUFFER && missing <= full)
          || (missing <= batch && received >= firstBatch && (received - firstBatch) % batch == 0)) {
        return true;
      }
    }
    return false;
  }

  private static Finding wholeRows(String how, long received, int size) {
    return new Finding(
        "The output is " + how + " by whole rows. Write N of them, from y = 0 to N-1.",
        "It has %s instead of %s. %s"
            .formatted(
                Phrases.count(received / Pbm.rowBytes(size), "row"), size, bytes(received, size)));
  }

  private static String bytes(long received, int size) {
    return "The raster has %s and must have %s, which makes %s with the header."
        .formatted(Phrases.count(received, "byte"), Pbm.rasterBytes(size), Pbm.fileBytes(size));
  }

  private static boolean isText(byte[] bytes) {
    return IntStream.range(0, bytes.length)
        .allMatch(i -> bytes[i] >= ' ' || PbmHeader.isWhitespace(bytes[i]));
  }
}
