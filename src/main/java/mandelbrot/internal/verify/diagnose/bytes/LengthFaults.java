package mandelbrot.internal.verify.diagnose.bytes;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.verify.capture.CapturedOutput;
import mandelbrot.internal.verify.diagnose.bytes.RowLayout.Encoding;
import mandelbrot.internal.verify.diagnose.wording.Advice;
import mandelbrot.internal.verify.diagnose.wording.Finding;
import mandelbrot.internal.verify.diagnose.wording.Phrases;

/** Why a raster is too short or too long. */
public final class LengthFaults {
  private static final String FLUSH =
      "That resembles an output whose end was left in a buffer. Flush it before the program exits.";
  private static final String FLUSH_AT_LINE_FEED =
      "System.out.write(b) and line-buffered streams flush only when full or at a byte 0x0A.";

  /** The buffer of Java's BufferedOutputStream and of Rust's BufWriter. */
  private static final int USUAL_BUFFER = 8192;

  /** System.out passes single bytes on in batches of this many, on JDK 17 and 25 alike. */
  private static final int SYSTEM_OUT_BUFFER = 128;

  private static final int SMALLEST_BUFFER = 512;

  private LengthFaults() {}

  /** For an output of the wrong length whose rows do not line up, so that no cause can be given. */
  public static Finding unexplained(CapturedOutput output, int headerEnd) {
    long received = output.length() - headerEnd;
    int size = output.size();
    return new Finding(
        "The raster has the wrong length, and its pixels differ too, so its rows may not line up.",
        output.refused()
            ? "It has at least %s bytes and must have %s."
                .formatted(received, Pbm.rasterBytes(size))
            : bytes(received, size));
  }

  /** For a raster that has been read in that layout to its last whole row. */
  public static List<Finding> of(
      RasterReader raster, RowLayout layout, CapturedOutput output, Advice advice)
      throws IOException {
    int size = output.size();
    Optional<String> fault = layout.fault();
    if (fault.isPresent()) {
      return List.of(new Finding(fault.get(), bytes(output.length() - layout.start(), size)));
    }
    byte[] stray = raster.following(Phrases.QUOTED + 1);
    String quoted = Phrases.quote(stray, 0, stray.length);
    if (raster.isComplete() && stray.length > 0) {
      long count = stray.length + raster.skipRest();
      boolean rows = raster.encoding() != Encoding.PLAIN && count % Pbm.rowBytes(size) == 0;
      if (rows && !output.refused() && !Phrases.isText(stray)) {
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
    return raster.isComplete() ? List.of() : shortfall(raster, output, advice);
  }

  private static List<Finding> shortfall(RasterReader raster, CapturedOutput output, Advice advice)
      throws IOException {
    int size = output.size();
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
    // An exception explains missing bytes better than any guess about buffers.
    if (!advice.threw() && endsAtLineFeed(output)) {
      findings.add(new Finding(FLUSH, FLUSH_AT_LINE_FEED));
    } else if (!advice.threw() && couldBeBuffered(received, output.length() - received, size)) {
      findings.add(new Finding(FLUSH));
    }
    if (received == 0) {
      findings.add(0, new Finding("Nothing follows the header.", bytes(0, size)));
    } else if (raster.rows() == 0) {
      // Without a whole row to compare, nothing shows that it is the end that is missing.
      findings.add(0, new Finding("The raster is shorter than one row.", bytes(received, size)));
    } else if (received % Pbm.rowBytes(size) == 0) {
      findings.add(0, wholeRows("short", received, size));
    } else {
      String end = " It ends in row " + raster.rows() + ".";
      findings.add(0, new Finding("The output is cut short.", bytes(received, size) + end));
    }
    return findings;
  }

  /** Whether less than a buffer is missing, and only full buffers follow the last line feed. */
  private static boolean endsAtLineFeed(CapturedOutput output) throws IOException {
    long missing = Pbm.fileBytes(output.size()) - output.length();
    if (missing > USUAL_BUFFER) {
      return false;
    }
    InputStream in = new BufferedInputStream(output.replay(0));
    long sinceLineFeed = 0;
    for (int b = in.read(); b >= 0; b = in.read()) {
      sinceLineFeed = b == '\n' ? 0 : sinceLineFeed + 1;
    }
    return sinceLineFeed % (missing <= SYSTEM_OUT_BUFFER ? SYSTEM_OUT_BUFFER : USUAL_BUFFER) == 0;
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
        "The output is " + how + " by whole rows. It must have N, from y = 0 to N-1.",
        "It has %s instead of %s. %s"
            .formatted(
                Phrases.count(received / Pbm.rowBytes(size), "row"), size, bytes(received, size)));
  }

  private static String bytes(long received, int size) {
    return "The raster has %s and must have %s, which makes %s with the header."
        .formatted(Phrases.count(received, "byte"), Pbm.rasterBytes(size), Pbm.fileBytes(size));
  }
}
