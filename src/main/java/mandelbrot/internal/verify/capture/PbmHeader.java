package mandelbrot.internal.verify.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.diagnose.wording.Phrases;

/**
 * A PBM header in any spelling that netpbm reads, perhaps after stray text.
 *
 * @param start the offset of its "P"
 * @param end the offset of the raster
 * @param plain true for P1, whose pixels are the characters 0 and 1
 */
public record PbmHeader(int start, int end, boolean plain, int width, int height) {
  private static final Pattern MAGIC = Pattern.compile("P[14][\\s#]");
  private static final Pattern OTHER_FORMAT = Pattern.compile("P[23567]\\s|\\x89PNG");

  /** The rest of a thousands separator, and the three digits after it. */
  private static final Pattern GROUP = Pattern.compile("[\\x80-\\xff]{0,2}\\d{3}");

  private static final String LOCALE =
      " That resembles a number formatted for a locale. Write plain ASCII digits.";

  /** Stray text may mention P4 too, but trying every mention would take quadratic time. */
  private static final int CANDIDATES = 16;

  /** The output has no usable header. The message is a sentence for the user. */
  public static final class Unreadable extends Exception {
    private Unreadable(String sentence) {
      super(sentence);
    }
  }

  /** The first header in the first bytes of an output. */
  public static PbmHeader find(byte[] head) throws Unreadable {
    String text = new String(head, ISO_8859_1);
    rejectOtherFormats(head, text);
    Unreadable first = null;
    Matcher magic = MAGIC.matcher(text);
    for (int tried = 0; tried < CANDIDATES && magic.find(); tried++) {
      try {
        return new Parser(head, magic.start()).header();
      } catch (Unreadable e) {
        if (magic.start() == 0) {
          throw e;
        }
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
    throw new Unreadable(
        "The output must start with P4 and the size, but its first "
            + Phrases.count(head.length, "byte")
            + " hold no such header: "
            + Phrases.quote(head, 0, head.length)
            + ".");
  }

  private static void rejectOtherFormats(byte[] head, String text) throws Unreadable {
    if (text.isEmpty()) {
      throw new Unreadable(
          "The output is empty: 0 bytes. A program must write to standard output, and flush it"
              + " before it exits.");
    }
    if (text.startsWith("\377\376")
        || text.startsWith("\376\377")
        || text.startsWith("P\0")
        || text.startsWith("\0P")) {
      throw new Unreadable(
          "The output was handled as characters and became UTF-16, as it does with > in Windows"
              + " PowerShell. Write bytes, and redirect them in cmd or in PowerShell 7.4 or"
              + " later.");
    }
    if (OTHER_FORMAT.matcher(text).lookingAt()) {
      String format = head[0] == 'P' ? text.substring(0, 2) : "PNG";
      throw new Unreadable(
          "The output is a " + format + " image. It must be a P4 bitmap, 8 pixels to a byte.");
    }
  }

  public static boolean isWhitespace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  /** Whether these bytes could be the start of a plain raster. */
  static boolean looksPlain(byte[] bytes, int from) {
    for (int at = from; at < bytes.length; at++) {
      if (bytes[at] != '0' && bytes[at] != '1' && !isWhitespace(bytes[at])) {
        return false;
      }
    }
    return true;
  }

  public boolean isSquare(int size) {
    return width == size && height == size;
  }

  private static final class Parser {
    private final byte[] head;
    private final int start;
    private int at;

    Parser(byte[] head, int start) {
      this.head = head;
      this.start = start;
      at = start + 2;
    }

    PbmHeader header() throws Unreadable {
      int width = number("width");
      int height = number("height");
      return new PbmHeader(start, at, head[start + 1] == '1', width, height);
    }

    /** Also takes one whitespace byte after it, and no more: the next may be the raster's. */
    private int number(String what) throws Unreadable {
      int c = next();
      while (isWhitespace(c)) {
        c = next();
      }
      if (c < '0' || c > '9') {
        throw malformed("has no " + what, c > 127 ? LOCALE : "");
      }
      int value = 0;
      for (; c >= '0' && c <= '9'; c = next()) {
        value = Math.min(10 * value + (c - '0'), Plane.MAX_SIZE + 1);
      }
      if (value == 0 || value > Plane.MAX_SIZE) {
        throw malformed("claims a " + what + " outside the limits of 1 to " + Plane.MAX_SIZE, "");
      }
      if (!isWhitespace(c)) {
        boolean grouped =
            value < 1000
                && (c == ',' || c == '.' || c > 127)
                && GROUP.matcher(new String(head, at, head.length - at, ISO_8859_1)).lookingAt();
        throw malformed("needs a whitespace byte after the " + what, grouped ? LOCALE : "");
      }
      return value;
    }

    /** To netpbm a comment is the line end that closes it, so it also ends a number. */
    private int next() throws Unreadable {
      boolean inComment = false;
      while (at < head.length) {
        int c = head[at++] & 0xff;
        inComment |= c == '#';
        if (!inComment || c == '\n' || c == '\r') {
          return c;
        }
      }
      throw malformed("is still unfinished after " + Phrases.count(at - start, "byte"), "");
    }

    private Unreadable malformed(String problem, String advice) {
      return new Unreadable(
          "The header " + problem + ": " + Phrases.quote(head, start, at) + "." + advice);
    }
  }
}
