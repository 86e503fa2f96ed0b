package mandelbrot.internal.verify.diagnose;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput;
import mandelbrot.internal.verify.diagnose.bytes.Packing;
import mandelbrot.internal.verify.diagnose.bytes.PbmHeader;
import mandelbrot.internal.verify.diagnose.bytes.RasterReader;
import mandelbrot.internal.verify.diagnose.bytes.RowLayout;
import mandelbrot.internal.verify.diagnose.bytes.RowLayout.Encoding;
import mandelbrot.internal.verify.diagnose.findings.Fault;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.findings.Phrases;
import mandelbrot.internal.verify.diagnose.pixels.DiffPicture;
import mandelbrot.internal.verify.diagnose.pixels.PixelComparison;
import mandelbrot.internal.verify.diagnose.pixels.PixelFindings;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Makes a {@link Diagnosis} from the outside in: the header, whether the rest is a raster at all,
 * where the rows lie, and only then the pixels. It looks past each fault where it can, since there
 * may be several.
 */
final class Examination {
  private static final Pattern UTF_16 = Pattern.compile("\377\376|\376\377|P\0|\0P");
  private static final Pattern OTHER_FORMAT = Pattern.compile("P[23567]\\s|\\x89PNG");

  private final CapturedOutput output;
  private final Renderer reference;
  private final byte[] head;
  private final int size;
  private final List<Finding> findings = new ArrayList<>();
  private Optional<PixelFindings> pixels = Optional.empty();
  private Optional<DiffPicture> diff = Optional.empty();

  Examination(CapturedOutput output, Renderer reference) {
    this.output = output;
    this.reference = reference;
    head = output.head();
    size = output.size();
  }

  Diagnosis conclude() {
    try {
      Optional<PbmHeader> header = PbmHeader.find(head);
      if (header.isPresent()) {
        examine(header.get());
      } else {
        findings.add(withoutHeader());
      }
      if (RightSoFar.is(output, reference)) {
        // Whatever else those bytes might be read as, this is a fact. Only its extent is kept.
        String[] extent =
            findings.stream()
                .limit(1)
                .flatMap(one -> one.details().stream())
                .toArray(String[]::new);
        return new Diagnosis(List.of(Fault.STOPS_EARLY.found(extent)), Optional.empty(), diff);
      }
    } catch (IOException e) {
      findings.add(Fault.NOT_COMPARED.with(Printable.of(String.valueOf(e.getMessage()))));
    }
    return new Diagnosis(List.copyOf(findings), pixels, diff);
  }

  private Finding withoutHeader() throws IOException {
    String text = new String(head, ISO_8859_1);
    String start = "It starts with " + Phrases.quote(head) + ".";
    if (text.isEmpty()) {
      return Fault.EMPTY.found();
    }
    if (UTF_16.matcher(text).lookingAt()) {
      return Fault.UTF_16.found();
    }
    if (OTHER_FORMAT.matcher(text).lookingAt()) {
      return Fault.OTHER_FORMAT.with(head[0] == 'P' ? text.substring(0, 2) : "PNG");
    }
    // A text that merely mentions P4, as a program's source does, has not tried to be a picture.
    if (Phrases.isText(head) && !text.startsWith("P4") && !text.startsWith("P1")) {
      return new NonRaster(output, 0).printedDigest(reference).orElse(Fault.TEXT.found(start));
    }
    Finding missing =
        PbmHeader.flaw(head).map(Fault.BAD_HEADER::with).orElse(Fault.NO_HEADER.found());
    if (size > 0 && output.length() == Pbm.rasterBytes(size)) {
      return missing.detailed(start, "It is as long as the raster alone.");
    }
    if (size > 0 && output.length() == Pbm.fileBytes(size) && head[0] != 'P') {
      String later = "If the header comes later, flush it before the pixels.";
      return missing.detailed(start, "It is as long as the right file. " + later);
    }
    return missing.detailed(start);
  }

  private void examine(PbmHeader header) throws IOException {
    byte[] before = Arrays.copyOf(head, header.start());
    if (before.length > 0) {
      boolean text = Phrases.isText(before);
      if (!text && output.length() == Pbm.fileBytes(size)) {
        findings.add(Fault.HEADER_LATE.found("It starts at byte " + before.length + "."));
        return;
      }
      boolean message = text && !new String(before, UTF_8).replace("\uFEFF", "").isBlank();
      String other = Phrases.count(before.length, "byte") + " of other " + (text ? "text" : "data");
      String detail = "It follows " + other + ": " + Phrases.quote(before) + ".";
      findings.add((message ? Fault.MESSAGE_FIRST : Fault.DATA_FIRST).found(detail));
    }
    if (!header.isSquare(size)) {
      findings.add(otherSize(header));
    } else if (header.plain()) {
      findings.add(Fault.PLAIN.found());
      compare(header.end(), new RowLayout(header.end(), Encoding.PLAIN, 0));
    } else {
      examineRaster(header);
    }
  }

  private Finding otherSize(PbmHeader header) {
    String got = header.width() + " by " + header.height();
    if (size == 0) {
      return Fault.NOT_SQUARE.with(got);
    }
    boolean rounded =
        header.width() % 8 == 0 && size % 8 != 0 && Math.abs(header.width() - size) < 8;
    return (rounded ? Fault.ROUNDED_SIZE : Fault.OTHER_SIZE)
        .found("Asked for " + size + " by " + size + " and got " + got + ".");
  }

  private void examineRaster(PbmHeader header) throws IOException {
    int end = header.end();
    long surplus = output.length() - end - Pbm.rasterBytes(size);
    // A carriage return may also end a header whose raster starts with 0x0a; the length tells.
    boolean crlf = end < head.length && head[end - 1] == '\r' && head[end] == '\n' && surplus != 0;
    if (crlf) {
      findings.add(Fault.CRLF.found());
      end++;
    } else {
      checkSpelling(Arrays.copyOfRange(head, header.start(), end));
    }
    Optional<Finding> nonRaster = new NonRaster(output, end).find(reference);
    if (nonRaster.isPresent()) {
      findings.add(nonRaster.get());
    } else if (crlf && surplus != 1) {
      // With a surplus of 1, only the header was translated, as println does on Windows.
      compare(end, new RowLayout(end, Encoding.CRLF, 0));
    } else {
      compare(end, RowLayout.bestFit(output, end));
    }
  }

  private void checkSpelling(byte[] spelling) {
    if (!Arrays.equals(spelling, Pbm.header(size))) {
      String extra =
          ArrayUtils.contains(spelling, (byte) '#') ? "comment" : "other whitespace or digits";
      String detail =
          "It is spelt %s. Write exactly %s."
              .formatted(Phrases.quote(spelling), Phrases.quote(Pbm.header(size)));
      findings.add(Fault.SPELLING.with(extra).detailed(detail));
    }
  }

  private void compare(int headerEnd, RowLayout layout) throws IOException {
    Packing packing = Packing.bestFit(output, layout).packing();
    RasterReader raster = new RasterReader(output, layout);
    PixelComparison comparison = PixelComparison.gather(raster, packing, reference);
    RasterLength measured = new RasterLength(output, raster);
    Optional<Finding> length = measured.fault();
    diff = Optional.of(comparison.picture);
    PixelFindings found = PixelFindings.of(comparison);
    byte[] between = Arrays.copyOfRange(head, headerEnd, layout.start());
    boolean wrongLength =
        layout.encoding() != Encoding.PLAIN && (length.isPresent() || between.length > 0);
    if (wrongLength && !found.hasCause() && comparison.hasManyWrongPixels()) {
      // Bytes that were lost or added midway move all later pixels, so those prove nothing.
      findings.add(measured.misaligned(headerEnd));
      new NonRaster(output, headerEnd).embeddedText().ifPresent(findings::add);
      return;
    }
    pixels = Optional.of(found);
    if (between.length > 0) {
      String amount = between.length == 1 ? "is 1 byte" : "are " + between.length + " bytes";
      String detail = "Between them " + amount + ": " + Phrases.quote(between) + ".";
      findings.add(Fault.BYTES_BETWEEN.found(detail));
    }
    length.ifPresent(findings::add);
    findings.addAll(packing.findings(size));
    if (comparison.paddedRows > 0) {
      String bits = Phrases.count(Integer.bitCount(Packing.padding(size)), "bit");
      String rows = Phrases.count(comparison.paddedRows, "row");
      findings.add(Fault.PADDING.found("That is the low " + bits + ", in " + rows + "."));
    }
    boolean viewable = raster.isComplete() && between.length == 0 && layout.fault().isEmpty();
    if (comparison.picture.isEmpty() && viewable && !findings.isEmpty()) {
      findings.add(0, Fault.SAME_PICTURE.found());
    }
  }
}
