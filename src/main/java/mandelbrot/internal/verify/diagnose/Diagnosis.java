package mandelbrot.internal.verify.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.capture.CapturedOutput;
import mandelbrot.internal.verify.capture.PbmHeader;
import mandelbrot.internal.verify.diagnose.bytes.LengthFaults;
import mandelbrot.internal.verify.diagnose.bytes.NonRaster;
import mandelbrot.internal.verify.diagnose.bytes.Packing;
import mandelbrot.internal.verify.diagnose.bytes.PackingFit;
import mandelbrot.internal.verify.diagnose.bytes.RasterReader;
import mandelbrot.internal.verify.diagnose.bytes.RowLayout;
import mandelbrot.internal.verify.diagnose.bytes.RowLayout.Encoding;
import mandelbrot.internal.verify.diagnose.pixels.DiffPicture;
import mandelbrot.internal.verify.diagnose.pixels.MistakeFinder;
import mandelbrot.internal.verify.diagnose.pixels.PixelComparison;
import mandelbrot.internal.verify.diagnose.wording.Advice;
import mandelbrot.internal.verify.diagnose.wording.Finding;
import mandelbrot.internal.verify.diagnose.wording.Phrases;
import mandelbrot.internal.verify.reference.ReferencePicture;
import org.jspecify.annotations.Nullable;

/**
 * Why an output is not the contract's. It works from the outside in: the header, whether the rest
 * is a raster at all, where the rows lie, and only then the pixels. It looks past each fault where
 * it can, since there may be several.
 */
public final class Diagnosis {
  private static final String HEADER_FIRST =
      "If the header and the pixels go through different buffers, flush the header first.";
  private static final String ONLY_TO_A_FILE =
      "If the program writes the picture to a file, make it write to standard output. To check or"
          + " race it as it is, use --exec 'PROGRAM {n} >&2 && cat FILE', whose time includes the"
          + " copy.";

  private final CapturedOutput output;
  private final ReferencePicture reference;
  private final Advice advice;
  private final byte[] head;
  private final int size;
  private final List<Finding> findings = new ArrayList<>();
  private @Nullable DiffPicture diff;

  private Diagnosis(CapturedOutput output, ReferencePicture reference, Advice advice) {
    this.reference = reference;
    this.advice = advice;
    this.output = output;
    head = output.head();
    size = output.size();
  }

  public static Diagnosis of(CapturedOutput output, ReferencePicture reference, Advice advice) {
    Diagnosis diagnosis = new Diagnosis(output, reference, advice);
    try {
      diagnosis.examine();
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

  private void examine() throws IOException {
    PbmHeader header;
    try {
      header = PbmHeader.find(head);
    } catch (PbmHeader.Unreadable e) {
      note(String.valueOf(e.getMessage()));
      withoutHeader();
      return;
    }
    byte[] before = Arrays.copyOf(head, header.start());
    if (before.length > 0) {
      boolean text = Phrases.isText(before);
      if (!text && output.length() == Pbm.fileBytes(size)) {
        note(
            "The header comes after pixels. " + HEADER_FIRST,
            "It starts at byte " + before.length + ".");
        return;
      }
      boolean message = text && !new String(before, UTF_8).replace("\uFEFF", "").isBlank();
      note(
          "The header must come first." + (message ? " Send messages to standard error." : ""),
          "It follows %s of other %s: %s."
              .formatted(
                  Phrases.count(before.length, "byte"),
                  text ? "text" : "data",
                  Phrases.quote(before, 0, before.length)));
    }
    if (!header.isSquare(size)) {
      otherSize(header);
    } else if (header.plain()) {
      note("The output is plain PBM (P1), a character a pixel. Write P4, 8 pixels a byte.");
      compare(header.end(), new RowLayout(header.end(), Encoding.PLAIN, 0));
    } else {
      examineRaster(header);
    }
  }

  private void withoutHeader() throws IOException {
    boolean triedHeader = head.length > 1 && head[0] == 'P' && Character.isDigit(head[1]);
    if (output.refused()) {
      note("The rest of the output was not read.");
    } else if (size > 0 && output.length() == Pbm.rasterBytes(size)) {
      note("It is as long as the raster alone. Write " + rightHeader() + " first.");
    } else if (!triedHeader && size > 0 && output.length() == Pbm.fileBytes(size)) {
      note("It is as long as the right file, so the header may come later. " + HEADER_FIRST);
    } else if (!triedHeader && !advice.threw() && (head.length == 0 || Phrases.isText(head))) {
      Optional<Finding> digest = new NonRaster(output, 0).printedDigest(reference);
      findings.add(digest.orElse(new Finding(ONLY_TO_A_FILE)));
    }
  }

  private void examineRaster(PbmHeader header) throws IOException {
    boolean crlf = endsInCrlf(header);
    int end = header.end() + (crlf ? 1 : 0);
    if (crlf) {
      note(
          "The header's lines end in CRLF, as they do when a stream is in text mode. Each must end"
              + " in the one byte \\n"
              + ". "
              + advice.writeBytes());
    } else {
      checkSpelling(header);
    }
    Optional<Finding> nonRaster = new NonRaster(output, end).find(reference, advice);
    if (nonRaster.isPresent()) {
      findings.add(nonRaster.get());
    } else if (crlf && surplus(header) != 1) {
      // With a surplus of 1, only the header was translated, as println does on Windows.
      compare(end, new RowLayout(end, Encoding.CRLF, 0));
    } else {
      compare(end, RowLayout.bestFit(output, end));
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
            ? "The picture has another size, which resembles N rounded to a multiple of 8. Do not"
                + " round it: pad each row's last byte with 0 bits."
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

  private void compare(int headerEnd, RowLayout layout) throws IOException {
    Packing packing = PackingFit.of(output, layout).packing();
    RasterReader raster = new RasterReader(output, layout);
    PixelComparison comparison = PixelComparison.gather(raster, packing, size, reference);
    diff = comparison.picture;
    List<Finding> lengthFaults = LengthFaults.of(raster, layout, output, advice);
    MistakeFinder mistakes = new MistakeFinder(comparison, advice);
    List<Finding> causes = mistakes.exactCauses();
    boolean wrongLength =
        layout.encoding() != Encoding.PLAIN
            && (!lengthFaults.isEmpty() || layout.start() > headerEnd);
    if (wrongLength && causes.isEmpty() && comparison.hasManyWrongPixels()) {
      // Bytes that were lost or added midway move all later pixels, so those prove nothing.
      findings.add(LengthFaults.unexplained(output, headerEnd));
      new NonRaster(output, headerEnd)
          .embeddedText()
          .ifPresent(
              text ->
                  note(
                      "There is text among the pixels. Only the raster may follow the header.",
                      "It reads " + text + "."));
      return;
    }
    if (layout.start() > headerEnd) {
      note(
          "The raster must follow the header at once.",
          "Between them %s: %s."
              .formatted(
                  (layout.start() == headerEnd + 1 ? "is " : "are ")
                      + Phrases.count(layout.start() - headerEnd, "byte"),
                  Phrases.quote(head, headerEnd, layout.start())));
    }
    findings.addAll(lengthFaults);
    if (packing != Packing.RIGHT) {
      findings.add(packing.finding(size));
    }
    findings.addAll(causes.isEmpty() ? mistakes.resemblance() : causes);
    if (comparison.paddedRows() > 0) {
      note(
          "Padding bits are set. The bits of a row's last byte that hold no pixel must be 0.",
          "That is the low %s, in %s."
              .formatted(
                  Phrases.count(Integer.bitCount(Packing.padding(size)), "bit"),
                  Phrases.count(comparison.paddedRows(), "row")));
    }
    boolean viewable =
        raster.isComplete() && layout.start() == headerEnd && layout.fault().isEmpty();
    if (comparison.picture.isEmpty() && viewable && !findings.isEmpty()) {
      findings.add(0, new Finding("It is the same picture, but not the same bytes."));
    }
  }
}
