package mandelbrot.internal.verify.diagnose.findings;

import java.util.EnumSet;
import java.util.Set;

/** What can be seen in an output itself. A {@link Mistake} must be inferred from its pixels. */
public enum Fault implements Finding.Kind {
  NOT_EXAMINED("Its output was not examined."),
  NOT_COMPARED("The pixels were not compared: %s."),
  SAME_PICTURE("It is the same picture, but not the same bytes."),

  // No header
  EMPTY(
      "The output is empty. Write to standard output, and flush it. To check or race a program"
          + " that writes a file, use --exec 'PROGRAM {n} >&2 && cat FILE', whose time includes"
          + " the copy."),
  TEXT("The output is text, not a picture."),
  OTHER_FORMAT("The output is a %s image. It must be a P4 bitmap, 8 pixels to a byte."),
  UTF_16(
      "The output was handled as characters and became UTF-16, as it does with > in Windows"
          + " PowerShell. Write bytes, and redirect them in cmd or in PowerShell 7.4 or later."),
  NO_HEADER("The output must start with P4 and the size, but its start holds no such header."),
  BAD_HEADER(
      "The header %s. It must be \"P4\\nN N\\n\", in ASCII digits and in no locale's format."),

  // The header
  HEADER_LATE("The header comes after pixels. If they use another buffer, flush the header first."),
  MESSAGE_FIRST("The header must come first. Send messages to standard error."),
  DATA_FIRST("The header must come first."),
  SPELLING("The header must have no %s."),
  NOT_SQUARE("The header says %s, but the picture must be square."),
  OTHER_SIZE("The picture has another size."),
  ROUNDED_SIZE(
      "The picture has another size, which is N rounded to a multiple of 8. Do not round it: pad"
          + " each row's last byte with 0 bits."),
  CRLF(
      "The header's lines end in CRLF, as they do after println on Windows, or when a stream is in"
          + " text mode. Print the one byte \\n"
          + " instead."
          + Fault.WRITE_BYTES),

  // No packed raster
  PLAIN("The output is plain PBM (P1), a character a pixel. Write P4, 8 pixels a byte."),
  NOT_A_DIGIT("The P1 raster has something other than 0 and 1."),
  UNPACKED(
      "The output has %s for each pixel, not a bit. Pack 8 pixels into each byte, the leftmost"
          + " highest."),
  TEXT_FOR_RASTER("The output has text in place of the raster." + Fault.WRITE_BYTES),
  DIGEST("The output has an MD5 digest in place of the raster. Write the raster itself."),
  CHARSET("Bytes above 127 were %s: the raster was handled as characters." + Fault.WRITE_BYTES),

  // The raster's length
  STOPS_EARLY(
      "Every byte is right as far as the output goes, but it stops early. Flush it before the"
          + " program exits, and see that every row is written by then."),
  NO_RASTER("Nothing follows the header."),
  NO_WHOLE_ROW("The raster is shorter than one row."),
  CUT_SHORT("The output is cut short."),
  WHOLE_ROWS("The output is %s by whole rows. It must have N, from y = 0 to N-1."),
  ENDLESS("The output is far too long, and was not read to its end."),
  BYTES_BETWEEN("The raster must follow the header at once."),
  BYTES_AFTER("The picture must be the end of the output."),
  TEXT_AMONG("There is text among the pixels. Only the raster may follow the header."),
  MISALIGNED(
      "The raster has the wrong length, and its pixels differ too, so its rows may not line up."),
  UNPADDED("The rows are not padded. Start each row in a new byte. A row takes (N + 7) / 8 bytes."),
  SHORT_ROWS("Each row is a byte short. A row takes (N + 7) / 8 bytes: N / 8 rounds down."),
  LONG_ROWS("Each row is %s too long. A row takes (N + 7) / 8 bytes, and nothing follows it."),

  // The bits of a row
  SWAPPED("Black and white are swapped: a pixel that never escapes is black, which is bit 1."),
  REVERSED("The bit order is reversed: the leftmost pixel belongs in the highest bit of a byte."),
  NOT_SHIFTED(
      "The last byte of each row is not shifted left: its pixels belong in the highest bits, so"
          + " shift it by 8 - N %% 8."),
  PADDING("Padding bits are set. The bits of a row's last byte that hold no pixel must be 0."),

  // Where pixels differ
  ROW_ORDER("The rows are right, but in the wrong order. Write them from y = 0 to N-1."),
  FEW_LINES(
      "The picture is right but for some %s %ss. `verify --repeat 20` shows whether every run is"
          + " wrong in the same way."),
  TOO_SMALL("Pixels differ, but so small a picture does not show why." + Fault.SEE_DIFF),
  ONE_COLOUR("Every pixel is %s, which many mistakes can cause." + Fault.SEE_DIFF),
  REFUTED(
      "Pixels differ %s. A known mistake would draw just this, but not what the program drew at its"
          + " other sizes. To have it named, check this size alone."),
  UNEXPLAINED("Pixels differ %s, and no known mistake accounts for that." + Fault.SEE_DIFF);

  private static final String WRITE_BYTES =
      " Write bytes to a binary stream: an OutputStream, sys.stdout.buffer, or a Buffer in Node.";
  private static final String SEE_DIFF = " `verify --diff FILE.png` draws the differences.";

  /**
   * Each of these can come of many causes, so two outputs that show it may have little in common.
   */
  private static final Set<Fault> SYMPTOMS =
      EnumSet.of(
          NOT_COMPARED,
          TEXT,
          NO_HEADER,
          MESSAGE_FIRST,
          DATA_FIRST,
          OTHER_SIZE,
          NOT_A_DIGIT,
          TEXT_FOR_RASTER,
          STOPS_EARLY,
          CUT_SHORT,
          WHOLE_ROWS,
          BYTES_BETWEEN,
          BYTES_AFTER,
          TEXT_AMONG,
          MISALIGNED,
          FEW_LINES,
          TOO_SMALL,
          ONE_COLOUR,
          REFUTED,
          UNEXPLAINED);

  private final String wording;

  Fault(String wording) {
    this.wording = wording;
  }

  @Override
  public boolean namesACause() {
    return !SYMPTOMS.contains(this);
  }

  @Override
  public String wording() {
    return wording;
  }
}
