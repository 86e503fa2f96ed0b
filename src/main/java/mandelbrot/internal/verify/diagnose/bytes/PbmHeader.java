package mandelbrot.internal.verify.diagnose.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.commons.lang3.math.NumberUtils.toInt;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.contract.Plane;

/**
 * A PBM header in any spelling that netpbm reads, perhaps after stray text.
 *
 * @param start the offset of its "P"
 * @param end the offset of the raster
 * @param plain true for P1, whose pixels are the characters 0 and 1
 */
public record PbmHeader(int start, int end, boolean plain, int width, int height) {
  /** To netpbm a comment is the line end that closes it, so it also ends a number. */
  private static final String GAP = "(?:\\s|#[^\\r\\n]*+[\\r\\n])";

  /** A number takes one gap after it, and no more: the next byte may be the raster's. */
  private static final String NUMBER = GAP + "*+(\\d*+)(" + GAP + "?)";

  /** All after the magic number may be empty, so that a match shows which part is missing. */
  private static final Pattern ATTEMPT = Pattern.compile("P[14](?=[\\s#])" + NUMBER + NUMBER);

  // The group of each number. The next group holds its gap.
  private static final int WIDTH = 1;
  private static final int HEIGHT = 3;

  /** Stray text may mention P4 too, but trying every mention would take quadratic time. */
  private static final int MOST_ATTEMPTS = 16;

  /** The first well-formed header in the first bytes of an output. */
  public static Optional<PbmHeader> find(byte[] head) {
    return attempts(head).filter(match -> flaw(match).isEmpty()).findFirst().map(PbmHeader::of);
  }

  private static PbmHeader of(MatchResult match) {
    boolean plain = match.group().startsWith("P1");
    return new PbmHeader(
        match.start(), match.end(), plain, toInt(match.group(WIDTH)), toInt(match.group(HEIGHT)));
  }

  /** What the first attempt at a header lacks, such as "has no width". */
  public static Optional<String> flaw(byte[] head) {
    return attempts(head).findFirst().flatMap(PbmHeader::flaw);
  }

  private static Optional<String> flaw(MatchResult match) {
    return flaw(match, WIDTH, "width").or(() -> flaw(match, HEIGHT, "height"));
  }

  private static Optional<String> flaw(MatchResult match, int group, String name) {
    if (match.group(group).isEmpty()) {
      return Optional.of("has no " + name);
    }
    int value = toInt(match.group(group)); // 0 if it overflows
    if (value == 0 || value > Plane.MAX_SIZE) {
      return Optional.of("claims a " + name + " outside the limits of 1 to " + Plane.MAX_SIZE);
    }
    return match.group(group + 1).isEmpty()
        ? Optional.of("needs a whitespace byte after the " + name)
        : Optional.empty();
  }

  private static Stream<MatchResult> attempts(byte[] head) {
    return ATTEMPT.matcher(new String(head, ISO_8859_1)).results().limit(MOST_ATTEMPTS);
  }

  static boolean isWhitespace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  public boolean isSquare(int size) {
    return width == size && height == size;
  }
}
