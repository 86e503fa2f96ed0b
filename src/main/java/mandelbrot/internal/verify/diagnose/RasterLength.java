package mandelbrot.internal.verify.diagnose;

import java.io.IOException;
import java.util.Optional;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput;
import mandelbrot.internal.verify.diagnose.bytes.RasterReader;
import mandelbrot.internal.verify.diagnose.bytes.RowLayout;
import mandelbrot.internal.verify.diagnose.bytes.RowLayout.Encoding;
import mandelbrot.internal.verify.diagnose.findings.Fault;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.findings.Phrases;

/** Says how a raster's length is wrong, but not why, once its last whole row has been read. */
record RasterLength(CapturedOutput output, RasterReader raster) {
  Optional<Finding> fault() throws IOException {
    RowLayout layout = raster.layout;
    if (layout.fault().isPresent()) {
      return layout.fault().map(it -> it.detailed(bytes(output.length() - layout.start())));
    }
    byte[] stray = raster.following(Phrases.QUOTED + 1);
    if (stray.length > 0) {
      String where = "In row " + raster.rows() + " stands " + Phrases.quote(stray) + ".";
      return Optional.of(raster.isComplete() ? surplus(stray) : Fault.NOT_A_DIGIT.found(where));
    }
    if (output.refused()) {
      return Optional.of(Fault.ENDLESS.found());
    }
    return raster.isComplete() ? Optional.empty() : Optional.of(shortfall());
  }

  /** For an output of the wrong length whose rows do not line up. */
  Finding misaligned(int headerEnd) {
    long length = output.length() - headerEnd;
    String atLeast = "It has at least %s bytes and must have %s.";
    return Fault.MISALIGNED.found(
        output.refused() ? atLeast.formatted(length, Pbm.rasterBytes(raster.size)) : bytes(length));
  }

  private Finding surplus(byte[] stray) throws IOException {
    long count = stray.length + raster.skipRest();
    boolean inRows = !isPlain() && count % Pbm.rowBytes(raster.size) == 0;
    if (inRows && !output.refused() && !Phrases.isText(stray)) {
      return wholeRows("long", raster.received() + count);
    }
    String amount = (output.refused() ? "at least " : "") + Phrases.count(count, "byte");
    return Fault.BYTES_AFTER.found(
        "It is followed by " + amount + ": " + Phrases.quote(stray) + ".");
  }

  private Finding shortfall() {
    int size = raster.size;
    long received = raster.received();
    if (isPlain()) {
      String pixels = Phrases.count((long) size * size, "pixel");
      return Fault.CUT_SHORT.found("The raster has " + received + " of its " + pixels + ".");
    }
    if (received == 0) {
      return Fault.NO_RASTER.found(bytes(0) + (size < 8 ? " A row takes (N + 7) / 8 bytes." : ""));
    }
    if (raster.rows() == 0) {
      // Without a whole row to compare, nothing shows that it is the end that is missing.
      return Fault.NO_WHOLE_ROW.found(bytes(received));
    }
    return received % Pbm.rowBytes(size) == 0
        ? wholeRows("short", received)
        : Fault.CUT_SHORT.found(bytes(received) + " It ends in row " + raster.rows() + ".");
  }

  private boolean isPlain() {
    return raster.layout.encoding() == Encoding.PLAIN;
  }

  private Finding wholeRows(String how, long length) {
    String count = Phrases.count(length / Pbm.rowBytes(raster.size), "row");
    String detail = "It has %s instead of %s. %s".formatted(count, raster.size, bytes(length));
    return Fault.WHOLE_ROWS.with(how).detailed(detail);
  }

  private String bytes(long length) {
    return "The raster has %s and must have %s, which makes %s with the header."
        .formatted(
            Phrases.count(length, "byte"),
            Pbm.rasterBytes(raster.size),
            Pbm.fileBytes(raster.size));
  }
}
