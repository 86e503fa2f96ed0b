package mandelbrot.internal.verify.diagnose.bytes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.verify.diagnose.findings.Fault;
import mandelbrot.internal.verify.diagnose.findings.Finding;

/**
 * Where the rows lie in an output.
 *
 * @param start the offset of the first row
 * @param surplusPerRow how many bytes too many follow each row, or -1 if each lacks its last byte
 */
public record RowLayout(int start, Encoding encoding, int surplusPerRow) {
  /** How the pixels of a row are written. */
  public enum Encoding {
    PACKED,
    /** Packed, but each row starts at the bit after the last pixel of the row before. */
    UNPADDED,
    /** Packed, and then a carriage return was put before each line feed. */
    CRLF,
    /** The characters 0 and 1, with any whitespace between them. */
    PLAIN
  }

  /**
   * The layout of the packed rows after a header. One length can have several causes, so each
   * layout that would give it is tried on the pixels, and must fit far better than the right one.
   */
  public static RowLayout bestFit(CapturedOutput output, int headerEnd) throws IOException {
    int size = output.size();
    long length = output.length() - headerEnd;
    long surplus = length - Pbm.rasterBytes(size);
    RowLayout best = new RowLayout(headerEnd, Encoding.PACKED, 0);
    if (surplus == 0 || length == 0 || output.refused()) {
      return best;
    }
    List<RowLayout> candidates = new ArrayList<>();
    // A separator may follow every row, or only stand between them.
    long perRow = -Math.floorDiv(-surplus, size);
    if (perRow >= -1
        && (surplus == perRow * size || (perRow > 0 && surplus == perRow * (size - 1)))) {
      candidates.add(new RowLayout(headerEnd, Encoding.PACKED, (int) perRow));
    }
    if (Math.abs(8 * length - (long) size * size) < 8) {
      candidates.add(new RowLayout(headerEnd, Encoding.UNPADDED, 0));
    }
    if (surplus > 0 && headerEnd + surplus < CapturedOutput.HEAD_BYTES) {
      candidates.add(new RowLayout(headerEnd + (int) surplus, Encoding.PACKED, 0));
    }
    long toBeat = candidates.isEmpty() ? 0 : (Packing.bestFit(output, best).misses() + 1) / 2;
    for (RowLayout candidate : candidates) {
      long misses = Packing.bestFit(output, candidate).misses();
      if (misses < toBeat) {
        best = candidate;
        toBeat = misses;
      }
    }
    return best;
  }

  /** What is wrong with the length of the rows, if anything. */
  public Optional<Finding> fault() {
    if (encoding == Encoding.UNPADDED) {
      return Optional.of(Fault.UNPADDED.found());
    }
    if (surplusPerRow < 0) {
      return Optional.of(Fault.SHORT_ROWS.found());
    }
    String amount = surplusPerRow == 1 ? "a byte" : surplusPerRow + " bytes";
    return surplusPerRow == 0 ? Optional.empty() : Optional.of(Fault.LONG_ROWS.with(amount));
  }
}
