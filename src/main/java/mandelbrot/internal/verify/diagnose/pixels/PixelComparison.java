package mandelbrot.internal.verify.diagnose.pixels;

import static org.apache.commons.codec.digest.MurmurHash3.hash128x64;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.RowSink;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.verify.diagnose.bytes.Packing;
import mandelbrot.internal.verify.diagnose.bytes.RasterReader;
import mandelbrot.internal.verify.diagnose.findings.Phrases;

/**
 * How an output's pixels differ from the reference's, gathered in one pass as those are rendered.
 * It keeps samples of pixels and a few facts about each row and column, never the picture.
 */
public final class PixelComparison extends RowSink {
  /** Up to this size the samples hold every pixel. */
  private static final int KEPT_WHOLE = 1024;

  /** Below this size an exact fit may still be chance. */
  private static final int SMALLEST_CONCLUSIVE = 64;

  private static final int EXAMPLES = 5;

  /** A row with wrong pixels, and hashes of what it holds and of what it should. */
  record WrongRow(int y, boolean blank, long got, long right) {}

  private static final class OutOfRows extends IOException {}

  final int size;
  final PixelSample wrong;

  /** Right pixels beside one of the other colour, where a small change would show first. */
  final PixelSample edges;

  final PixelSample rest;
  final List<WrongRow> wrongRows = new ArrayList<>();
  public final DiffPicture picture;

  /** A sentence on each of the first wrong pixels. */
  final List<String> examples = new ArrayList<>();

  public int paddedRows;

  private final RasterReader raster;
  private final Packing packing;
  private final byte[] row;
  private final byte[] blank;
  private final ByteBuffer padded;

  // Rows of 64 pixels to a word, with the leftmost highest.
  private final long[] got;
  private final long[] right;
  private final long[] columns;
  private final long[] wrongColumns;
  private final long[] blackColumns;

  private long blackPixels;

  private PixelComparison(RasterReader raster, Packing packing) {
    super(raster.size);
    size = raster.size;
    this.raster = raster;
    this.packing = packing;
    int whole = KEPT_WHOLE * KEPT_WHOLE;
    boolean small = size <= KEPT_WHOLE;
    wrong = new PixelSample(small ? whole : whole / 4, 1);
    edges = new PixelSample(small ? whole : whole / 16, 1);
    rest =
        small ? new PixelSample(whole, 1) : new PixelSample(whole / 16, 16L * size * size / whole);
    picture = new DiffPicture(size);
    row = new byte[Pbm.rowBytes(size)];
    blank = new byte[row.length];
    int words = (size + 63) / 64;
    padded = ByteBuffer.allocate(8 * words);
    got = new long[words];
    right = new long[words];
    wrongColumns = new long[words];
    blackColumns = new long[words];
    columns = new long[words];
    Arrays.fill(columns, -1);
    columns[words - 1] <<= 64 * words - size;
  }

  /** Renders no further than the output goes, so a short file that claims a huge size is cheap. */
  public static PixelComparison gather(RasterReader raster, Packing packing, Renderer reference)
      throws IOException {
    PixelComparison comparison = new PixelComparison(raster, packing);
    try {
      if (raster.next(comparison.row)) {
        reference.render(comparison);
      }
    } catch (OutOfRows ignored) {
      // Every row that the output has was compared.
    }
    return comparison;
  }

  @Override
  protected void row(int y, byte[] expected) throws IOException {
    int last = row.length - 1;
    picture.add(y, row, expected);
    packing.undo(row, size);
    if (raster.layout.surplusPerRow() < 0) {
      row[last] = expected[last];
    }
    paddedRows += (row[last] & Packing.padding(size)) == 0 ? 0 : 1;
    row[last] &= (byte) ~Packing.padding(size);
    padded.put(0, row).asLongBuffer().get(got);
    padded.put(0, expected).asLongBuffer().get(right);
    for (int i = 0; i < got.length; i++) {
      sampleWord(y, i);
    }
    if (!Arrays.equals(row, expected)) {
      wrongRows.add(
          new WrongRow(y, Arrays.equals(row, blank), hash128x64(row)[0], hash128x64(expected)[0]));
      noteExamples(y, expected);
    }
    if (!raster.next(row)) {
      throw new OutOfRows();
    }
  }

  /** Offers each of its pixels to one of the samples. */
  private void sampleWord(int y, int i) {
    long word = got[i];
    long differs = word ^ right[i];
    long edge =
        ((word ^ (word >> 1)) | (word ^ ((word << 1) | (word & 1)))) & columns[i] & ~differs;
    wrong.offer(64 * i, y, differs, word);
    edges.offer(64 * i, y, edge, word);
    rest.offer(64 * i, y, columns[i] & ~differs & ~edge, word);
    wrongColumns[i] |= differs;
    blackColumns[i] |= word;
    blackPixels += Long.bitCount(word);
  }

  private void noteExamples(int y, byte[] expected) {
    for (int x = 0; x < size && examples.size() < EXAMPLES; x++) {
      if (((row[x / 8] ^ expected[x / 8]) & Pbm.bit(x)) != 0) {
        double ci = Plane.imaginary(y, size);
        String c = Plane.real(x, size) + (ci < 0 ? " - " : " + ") + Math.abs(ci) + "i";
        boolean black = (row[x / 8] & Pbm.bit(x)) != 0;
        String colours = black ? "black and should be white" : "white and should be black";
        examples.add("The pixel at x=" + x + ", y=" + y + " (c = " + c + ") is " + colours + ".");
      }
    }
  }

  /** Each pixel that was compared was offered to just one of these. */
  List<PixelSample> samples() {
    return List.of(wrong, edges, rest);
  }

  /** Whether more pixels are wrong than can be listed one by one. */
  public boolean hasManyWrongPixels() {
    return wrong.offered() > EXAMPLES;
  }

  boolean isSmall() {
    return size < SMALLEST_CONCLUSIVE;
  }

  boolean isOneColour() {
    return blackPixels == 0 || blackPixels == pixels();
  }

  /** Any number of mistakes give a tiny picture, or a large one of one colour. */
  boolean isWorthExplaining() {
    return wrong.offered() > 0 && size >= Packing.SMALLEST && (isSmall() || !isOneColour());
  }

  /**
   * Right pixels that can refute a mistake. There are none if the packing is in doubt: at N = 8, a
   * mirrored picture comes out right once its bits are reversed.
   */
  PixelSample witnesses() {
    boolean inDoubt = size < Packing.SMALLEST || (isSmall() && packing != Packing.RIGHT);
    return inDoubt ? new PixelSample(0, 1) : edges;
  }

  /** How many pixels were compared. */
  long pixels() {
    return samples().stream().mapToLong(PixelSample::offered).sum();
  }

  /** Such as "2 pixels of 40000 differ". */
  String count() {
    long count = wrong.offered();
    String verb = count == 1 ? " differs" : " differ";
    return Phrases.count(count, "pixel") + " of " + pixels() + verb;
  }

  /** The end of a sentence that claims to account for the wrong pixels. */
  String countAndCaution() {
    return count() + (isSmall() ? ". At so small a size, that may be chance." : ".");
  }

  BitSet wrongColumns() {
    return bits(wrongColumns);
  }

  /** The columns in which the output has a black pixel. */
  BitSet blackColumns() {
    return bits(blackColumns);
  }

  private static BitSet bits(long[] words) {
    return BitSet.valueOf(Arrays.stream(words).map(Long::reverse).toArray());
  }
}
