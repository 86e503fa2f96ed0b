package mandelbrot.internal.verify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mandelbrot.internal.image.Pbm;
import mandelbrot.internal.image.Plane;

/** What is wrong with an output's rows, supposing that they were packed in a certain way. */
final class Tally {
  private static final int EXAMPLES = 5;

  private final Packing packing;
  private final int size;
  private final int paddingBits;
  private final byte[] row;
  private final List<String> examples = new ArrayList<>();
  private long pixels;
  private int paddedRows;
  private boolean reciprocalExplainsAll = true;

  Tally(Packing packing, int size) {
    this.packing = packing;
    this.size = size;
    row = new byte[Pbm.rowBytes(size)];
    paddingBits = 8 * row.length - size;
  }

  /** Returns the row as it was compared: repacked, and with its padding cleared. */
  byte[] add(int y, byte[] got, byte[] expected) {
    System.arraycopy(got, 0, row, 0, row.length);
    packing.undo(row, paddingBits);
    int last = row.length - 1;
    byte cleared = (byte) (row[last] & (0xff << paddingBits));
    paddedRows += cleared == row[last] ? 0 : 1;
    row[last] = cleared;
    int first = Arrays.mismatch(row, expected);
    for (int i = first; first >= 0 && i <= last; i++) {
      int wrong = (row[i] ^ expected[i]) & 0xff;
      pixels += Integer.bitCount(wrong);
      if (wrong != 0 && (reciprocalExplainsAll || examples.size() < EXAMPLES)) {
        for (int x = 8 * i; x < 8 * i + 8; x++) {
          if ((wrong & Pbm.bit(x)) != 0) {
            examine(x, y, (row[i] & Pbm.bit(x)) != 0);
          }
        }
      }
    }
    return row;
  }

  private void examine(int x, int y, boolean black) {
    double step = 2.0 / size;
    reciprocalExplainsAll &= Plane.isBlack(x * step - 1.5, y * step - 1.0) == black;
    if (examples.size() < EXAMPLES) {
      double ci = Plane.imaginary(y, size);
      String c = Plane.real(x, size) + (ci < 0 ? " - " : " + ") + Math.abs(ci) + "i";
      String colours = black ? "black and should be white" : "white and should be black";
      examples.add("The pixel at x=" + x + ", y=" + y + " (c = " + c + ") is " + colours + ".");
    }
  }

  long pixels() {
    return pixels;
  }

  /** Whether this packing explains so much more than the other that it cannot be chance. */
  boolean isFarBetterThan(Tally other) {
    return 10 * pixels < other.pixels && (paddedRows == 0 || !packing.movesBits());
  }

  List<String> findings() {
    List<String> findings = new ArrayList<>();
    if (packing != Packing.RIGHT) {
      findings.add(packing.finding());
    }
    if (pixels > 0) {
      findings.add(
          (packing == Packing.RIGHT ? "" : "Apart from that, ")
              + Words.count(pixels, "pixel")
              + " of "
              + (long) size * size
              + (pixels == 1 ? " differs" : " differ")
              + (pixels > EXAMPLES ? "; the first " + EXAMPLES + " follow." : "."));
      findings.addAll(examples);
      if (reciprocalExplainsAll) {
        findings.add(
            "Each such pixel is what x*(2.0/N) - 1.5 and y*(2.0/N) - 1.0 give, where 2.0/N is"
                + " rounded first. Use (2.0*x)/N - 1.5 and (2.0*y)/N - 1.0.");
      }
    }
    if (paddedRows > 0) {
      findings.add(
          "Padding bits are set in "
              + Words.count(paddedRows, "row")
              + ": the low "
              + Words.count(paddingBits, "bit")
              + " of a row's last byte must be 0.");
    }
    return findings;
  }
}
