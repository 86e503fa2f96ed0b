package mandelbrot.internal.verify.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.capture.CapturedOutput;
import mandelbrot.internal.verify.capture.PbmHeader;
import mandelbrot.internal.verify.diagnose.bytes.LengthFaults;
import mandelbrot.internal.verify.diagnose.bytes.Packing;
import mandelbrot.internal.verify.diagnose.bytes.PackingFit;
import mandelbrot.internal.verify.diagnose.bytes.RasterReader;
import mandelbrot.internal.verify.diagnose.bytes.RasterReader.Encoding;
import mandelbrot.internal.verify.diagnose.pixels.DiffPicture;
import mandelbrot.internal.verify.diagnose.pixels.MistakeFinder;
import mandelbrot.internal.verify.diagnose.pixels.PixelComparison;
import mandelbrot.internal.verify.diagnose.wording.Finding;
import mandelbrot.internal.verify.diagnose.wording.Phrases;
import mandelbrot.internal.verify.reference.ReferencePicture;
import org.jspecify.annotations.Nullable;

/**
 * Why an output is not the contract's. It works from the outside in (stray text, the header, text
 * mode, the pixels, the length) and looks past each fault where it can, since several may hold.
 */
public final class Diagnosis {
  private final CapturedOutput output;
  private final byte[] head;
  private final int size;
  private final List<Finding> findings = new ArrayList<>();
  private @Nullable DiffPicture diff;

  private Diagnosis(CapturedOutput output) {
    this.output = output;
    head = output.head();
    size = output.size();
  }

  public static Diagnosis of(CapturedOutput output, ReferencePicture reference) {
    Diagnosis diagnosis = new Diagnosis(output);
    try {
      diagnosis.examine(PbmHeader.find(diagnosis.head), reference);
    } catch (PbmHeader.Unreadable e) {
      diagnosis.withoutHeader(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      String cause = Printable.of(String.valueOf(e.getMessage()));
      diagnosis.note("The pixels were not compared: " + cause + ".");
    }
    return diagnosis;
  }

  /** Empty only if every byte is the contract's. */
  public List<Finding> findings() {
    return List.copyOf(findings);
  }

  public @Nullable DiffPicture diff() {
    return diff;
  }

  private void note(String explanation, String... details) {
    findings.add(new Finding(explanation, details));
  }

  private void withoutHeader(String why) {
    note(why);
    if (output.refused()) {
      note("The rest of the output was not read.");
    } else if (size > 0 && output.length() == Pbm.rasterBytes(size)) {
      note("It is as long as the raster alone. Write " + rightHeader() + " first.");
    }
  }

  private void examine(PbmHeader header, ReferencePicture reference) throws IOException {
    if (header.start() > 0) {
      note(
          "The header must come first. Send messages to standard error.",
          "It follows "
              + Phrases.count(header.start(), "byte")
              + " of other text: "
              + Phrases.quote(head, 0, header.start())
              + ".");
    }
    if (!header.isSquare(size)) {
      otherSize(header);
    } else if (header.plain()) {
      note("The output is plain PBM (P1), a character a pixel. Write P4, 8 pixels a byte.");
      compare(header.end(), Encoding.PLAIN, reference);
    } else if (endsInCrlf(header)) {
      note(
          "Line feeds became CRLF: the output went through text mode. Write \\n as a byte to a"
              + " binary stream (in C on Windows, _setmode(_fileno(stdout), _O_BINARY); in Python,"
              + " sys.stdout.buffer), and copy the file as binary.");
      // A println in the header alone leaves the raster as it was.
      boolean intact = surplus(header) == 1;
      compare(header.end() + 1, intact ? Encoding.PACKED : Encoding.CRLF, reference);
    } else if (isUtf8(header)) {
      note(
          "Bytes above 127 were encoded as UTF-8: the output went through text mode. Write bytes"
              + " to a binary stream, not characters.");
    } else {
      checkSpelling(header);
      compare(header.end(), rowLength(header), reference);
    }
  }

  private void otherSize(PbmHeader header) {
    String got = header.width() + " by " + header.height();
    if (size == 0) {
      note("The header says " + got + ", but the picture must be square.");
      return;
    }
    boolean rounded =
        header.width() % 8 == 0 && size % 8 != 0 && Math.abs(header.width() - size) < 8;
    note(
        rounded
            ? "Do not round N to a multiple of 8: pad each row's last byte with 0 bits."
            : "The picture has another size.",
        "Asked for " + size + " by " + size + " and got " + got + ".");
  }

  private long surplus(PbmHeader header) {
    return output.length() - header.end() - Pbm.rasterBytes(size);
  }

  /** A carriage return may also end a header whose raster starts with 0x0a; the length tells. */
  private boolean endsInCrlf(PbmHeader header) {
    int end = header.end();
    return end < head.length && head[end - 1] == '\r' && head[end] == '\n' && surplus(header) != 0;
  }

  /** Real rasters are not UTF-8 with characters of several bytes, and are no longer than due. */
  private boolean isUtf8(PbmHeader header) {
    int length = (int) Math.min(head.length - header.end(), Pbm.rasterBytes(size));
    ByteBuffer bytes = ByteBuffer.wrap(head, header.end(), length);
    CharBuffer text = CharBuffer.allocate(length);
    return surplus(header) > 0
        && !UTF_8.newDecoder().decode(bytes, text, false).isError()
        && text.position() < length - bytes.remaining();
  }

  private void checkSpelling(PbmHeader header) {
    byte[] spelling = Arrays.copyOfRange(head, header.start(), header.end());
    if (!Arrays.equals(spelling, Pbm.header(size))) {
      boolean comment = new String(spelling, UTF_8).contains("#");
      note(
          "The header must have no " + (comment ? "comment." : "other whitespace or digits."),
          "It is spelt %s. Write exactly %s."
              .formatted(Phrases.quote(spelling, 0, spelling.length), rightHeader()));
    }
  }

  private String rightHeader() {
    byte[] header = Pbm.header(size);
    return Phrases.quote(header, 0, header.length);
  }

  /**
   * One byte too many or too few in each row can give the same length as extra or missing rows, so
   * this tries both readings on the pixels.
   */
  private Encoding rowLength(PbmHeader header) throws IOException {
    if (Math.abs(surplus(header)) != size || output.length() == header.end()) {
      return Encoding.PACKED;
    }
    Encoding odd = surplus(header) < 0 ? Encoding.SHORT_ROWS : Encoding.LONG_ROWS;
    long misses = packingFit(header.end(), odd).misses();
    return 2 * misses < packingFit(header.end(), Encoding.PACKED).misses() ? odd : Encoding.PACKED;
  }

  private PackingFit packingFit(int rasterStart, Encoding encoding) throws IOException {
    long rows = Math.min(size, output.length() / Pbm.rowBytes(size));
    return PackingFit.of(new RasterReader(output.replay(rasterStart), encoding, size), size, rows);
  }

  private void compare(int rasterStart, Encoding encoding, ReferencePicture reference)
      throws IOException {
    Packing packing = packingFit(rasterStart, encoding).packing();
    RasterReader raster = new RasterReader(output.replay(rasterStart), encoding, size);
    PixelComparison comparison = PixelComparison.gather(raster, packing, size, reference);
    findings.addAll(LengthFaults.of(raster, output));
    if (packing != Packing.RIGHT) {
      findings.add(packing.finding(size));
    }
    if (comparison.wrong.offered() > 0) {
      findings.addAll(MistakeFinder.find(comparison));
    }
    if (comparison.paddedRows() > 0) {
      note(
          "Padding bits are set. The bits of a row's last byte that hold no pixel must be 0.",
          "That is the low %s, in %s."
              .formatted(
                  Phrases.count(Integer.bitCount(Packing.padding(size)), "bit"),
                  Phrases.count(comparison.paddedRows(), "row")));
    }
    diff = comparison.picture;
    boolean viewable = raster.isComplete() && raster.surplusPerRow() == 0;
    if (diff.isEmpty() && viewable && !findings.isEmpty()) {
      findings.add(0, new Finding("It is the same picture, but not the same bytes."));
    }
  }
}
