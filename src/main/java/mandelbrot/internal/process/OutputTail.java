package mandelbrot.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.text.Printable;

/** Keeps the end of a program's messages, and picks the lines worth showing. */
public final class OutputTail extends ByteArrayOutputStream {
  /** Room for the thousand frames that Java prints of a stack overflow. */
  private static final int KEPT_BYTES = 256 * 1024;

  private static final int LONGEST_LINE = 500;
  private static final String CUT = "[...]";

  /** Java's answer to a flag that the suite adds. */
  private static final String OUR_WARNING =
      "WARNING: Using incubator modules: jdk.incubator.vector";

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    super.write(bytes, offset, length);
    if (size() > 2 * KEPT_BYTES) {
      byte[] all = toByteArray();
      reset();
      writeBytes(CUT.getBytes(UTF_8));
      write(all, all.length - KEPT_BYTES, KEPT_BYTES);
    }
  }

  public String text() {
    return toString(UTF_8);
  }

  /**
   * The lines that tell what went wrong and where, safe to print. Languages agree in starting a
   * message at the margin and indenting its stack, but not on which end of either comes first. So
   * this keeps both ends of each indented block, and then both ends of the whole.
   */
  public static List<String> excerpt(String text) {
    List<String> lines = new ArrayList<>();
    List<String> block = new ArrayList<>();
    for (String line : text.lines().filter(l -> !l.isBlank() && !l.equals(OUR_WARNING)).toList()) {
      if (Character.isWhitespace(line.charAt(0))) {
        block.add(line);
      } else {
        lines.addAll(ends(block, 4, 3, "  " + CUT));
        block.clear();
        lines.add(line);
      }
    }
    lines.addAll(ends(block, 4, 3, "  " + CUT));
    return ends(lines, 6, 13, CUT).stream()
        .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + CUT : line)
        .map(line -> Printable.of(line.replace("\t", "  ")))
        .toList();
  }

  /** The first and the last lines, with a mark for those between. */
  private static List<String> ends(List<String> lines, int first, int last, String mark) {
    if (lines.size() <= first + 1 + last) {
      return lines;
    }
    List<String> ends = new ArrayList<>(lines.subList(0, first));
    ends.add(mark);
    ends.addAll(lines.subList(lines.size() - last, lines.size()));
    return ends;
  }
}
