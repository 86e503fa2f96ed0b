package mandelbrot.internal.verify.diagnose;

import java.io.IOException;
import java.util.Optional;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.verify.capture.CapturedOutput;
import mandelbrot.internal.verify.capture.Phrases;
import mandelbrot.internal.verify.diagnose.RowLayout.Encoding;

/** How a raster is too short or too long. Its length cannot show why, so no cause is given. */
final class LengthFaults {
  private LengthFaults() {}

  /** For an output of the wrong length whose rows do not line up. */
  static Finding misaligned(CapturedOutput output, int headerEnd) {
    long received = output.length() - headerEnd;
    int size = output.size();
    return Fault.MISALIGNED.found(
        output.refused()
            ? "It has at least %s bytes and must have %s."
                .formatted(received, Pbm.rasterBytes(size))
            : bytes(received, size));
  }

  /** For a raster that has been read to its last whole row. */
  static Optional<Finding> of(RasterReader raster, CapturedOutput output) throws IOException {
    RowLayout layout = raster.layout;
    int size = output.size();
    if (layout.fault().isPresent()) {
      return layout.fault().map(it -> it.detailed(bytes(output.length() - layout.start(), size)));
    }
    byte[] stray = raster.following(Phrases.QUOTED + 1);
    if (stray.length > 0) {
      String where = "In row " + raster.rows() + " stands " + Phrases.quote(stray) + ".";
      return Optional.of(
          raster.isComplete() ? surplus(raster, stray, output) : Fault.NOT_A_DIGIT.found(where));
    }
    if (output.refused()) {
      return Optional.of(Fault.ENDLESS.found());
    }
    return raster.isComplete() ? Optional.empty() : Optional.of(shortfall(raster, size));
  }

  private static Finding surplus(RasterReader raster, byte[] stray, CapturedOutput output)
      throws IOException {
    long count = stray.length + raster.skipRest();
    int size = output.size();
    boolean rows = raster.layout.encoding() != Encoding.PLAIN && count % Pbm.rowBytes(size) == 0;
    if (rows && !output.refused() && !Phrases.isText(stray)) {
      return wholeRows("long", raster.received() + count, size);
    }
    String amount = (output.refused() ? "at least " : "") + Phrases.count(count, "byte");
    return Fault.BYTES_AFTER.found(
        "It is followed by " + amount + ": " + Phrases.quote(stray) + ".");
  }

  private static Finding shortfall(RasterReader raster, int size) {
    long received = raster.received();
    if (raster.layout.encoding() == Encoding.PLAIN) {
      String pixels = Phrases.count((long) size * size, "pixel");
      return Fault.CUT_SHORT.found("The raster has " + received + " of its " + pixels + ".");
    }
    if (received == 0) {
      String rounding = size < 8 ? " A row takes (N + 7) / 8 bytes." : "";
      return Fault.NO_RASTER.found(bytes(0, size) + rounding);
    }
    if (raster.rows() == 0) {
      // Without a whole row to compare, nothing shows that it is the end that is missing.
      return Fault.NO_WHOLE_ROW.found(bytes(received, size));
    }
    return received % Pbm.rowBytes(size) == 0
        ? wholeRows("short", received, size)
        : Fault.CUT_SHORT.found(bytes(received, size) + " It ends in row " + raster.rows() + ".");
  }

  private static Finding wholeRows(String how, long received, int size) {
    String rows = Phrases.count(received / Pbm.rowBytes(size), "row");
    return Fault.WHOLE_ROWS
        .with(how)
        .detailed("It has %s instead of %s. %s".formatted(rows, size, bytes(received, size)));
  }

  private static String bytes(long received, int size) {
    return "The raster has %s and must have %s, which makes %s with the header."
        .formatted(Phrases.count(received, "byte"), Pbm.rasterBytes(size), Pbm.fileBytes(size));
  }
}
