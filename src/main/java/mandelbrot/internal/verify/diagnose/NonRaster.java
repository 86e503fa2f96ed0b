package mandelbrot.internal.verify.diagnose;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.verify.diagnose.bytes.CapturedOutput;
import mandelbrot.internal.verify.diagnose.bytes.Packing;
import mandelbrot.internal.verify.diagnose.findings.Fault;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.findings.Phrases;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Recognises bytes that are no packed raster at all: text, whole bytes for each pixel, or a raster
 * that a character encoding has changed. Reading those as pixels would only invent mistakes.
 */
final class NonRaster {
  /** The decision rests on this many bytes, which reach well into the set at any usual size. */
  private static final int EXAMINED_BYTES = 4 << 20;

  /** Above this size, the right picture is not rendered merely to judge a printed digest. */
  private static final int LARGEST_HASHED = 32_000;

  private static final Pattern MD5 = Pattern.compile("\\p{XDigit}{32}");
  private static final Pattern WORDS =
      Pattern.compile("(?=[ -~]{6})[A-Za-z]{3}[ -~]*|P4\\n\\d+ \\d+");

  private final byte[] bytes;
  private final int size;
  private final long surplus;

  /** Examines what follows that offset, which is the end of the header if there is one. */
  NonRaster(CapturedOutput output, int from) throws IOException {
    bytes = output.replay(from).readNBytes(EXAMINED_BYTES);
    size = output.size();
    surplus = output.length() - from - Pbm.rasterBytes(size);
  }

  /** What the bytes are instead, or nothing if they may be a raster. */
  Optional<Finding> find(Renderer reference) throws IOException {
    // The few bytes of a tiny raster can all be printable by chance.
    boolean text = Phrases.isText(bytes) && (surplus != 0 || size >= Packing.SMALLEST);
    String start = "It starts with " + Phrases.quote(bytes) + ".";
    int width = bytesForEachPixel();
    if (width > 0) {
      String unit = text ? "character" : "byte";
      String amount = width == 1 ? "a " + unit : Phrases.count(width, unit);
      Finding unpacked = Fault.UNPACKED.with(amount);
      return Optional.of(text ? unpacked.detailed(start) : unpacked);
    }
    return text
        ? Optional.of(printedDigest(reference).orElse(Fault.TEXT_FOR_RASTER.found(start)))
        : changeOfEncoding().map(Fault.CHARSET::with);
  }

  /** Judges the bytes if they are an MD5 digest in hex, which some benchmark suites print. */
  Optional<Finding> printedDigest(Renderer reference) throws IOException {
    String text = new String(bytes, UTF_8).strip();
    if (!MD5.matcher(text).matches()) {
      return Optional.empty();
    }
    String detail = "It is " + Phrases.quote(text) + judgeDigest(text, reference) + ".";
    return Optional.of(Fault.DIGEST.found(detail));
  }

  /** Quotes the first words, or second header, among the bytes. */
  Optional<Finding> embeddedText() {
    Matcher words = WORDS.matcher(new String(bytes, ISO_8859_1));
    return words.find()
        ? Optional.of(Fault.TEXT_AMONG.found("It reads " + Phrases.quote(words.group()) + "."))
        : Optional.empty();
  }

  /** How many whole bytes each pixel takes, or 0 if no such reading shows the picture. */
  private int bytesForEachPixel() {
    if (size < Packing.SMALLEST || surplus <= 0) {
      return 0;
    }
    return IntStream.of(1, 2, 3, 4, 8)
        .filter(width -> IntStream.range(0, 3).anyMatch(lineEnd -> showsPicture(width, lineEnd)))
        .findFirst()
        .orElse(0);
  }

  /** The first pixel is white, so any pixel with other bytes than its own is taken as black. */
  private boolean showsPicture(int width, int lineEndBytes) {
    int rowBytes = size * width + lineEndBytes;
    int black = 0;
    int misses = 0;
    for (int y = 0; y < Math.min(size, bytes.length / rowBytes) && misses < black + size; y++) {
      // The last pixel of a row may lack the separator that the others have.
      for (int x = 0; x < size - 1; x++) {
        int at = y * rowBytes + x * width;
        boolean expected = Plane.isBlack(Plane.real(x, size), Plane.imaginary(y, size));
        black += expected ? 1 : 0;
        misses += Arrays.equals(bytes, 0, width, bytes, at, at + width) == expected ? 1 : 0;
      }
    }
    return black >= 12 && 10 * misses < black;
  }

  private String judgeDigest(String digest, Renderer reference) throws IOException {
    if (size == 0 || size > LARGEST_HASHED) {
      return "";
    }
    MessageDigest raster = DigestUtils.getMd5Digest();
    MessageDigest file = DigestUtils.updateDigest(DigestUtils.getMd5Digest(), Pbm.header(size));
    reference.render(
        rows -> {
          raster.update(rows.duplicate());
          file.update(rows);
        });
    if (digest.equalsIgnoreCase(Hex.encodeHexString(raster.digest()))) {
      return ", which is the right digest of the raster without its header";
    }
    return digest.equalsIgnoreCase(Hex.encodeHexString(file.digest()))
        ? ", which is the right digest of the whole file"
        : ", which is the digest of neither the right raster nor the right file";
  }

  /** A real raster is full of 0xff bytes, which neither UTF-8 nor ASCII can hold. */
  private Optional<String> changeOfEncoding() {
    ByteBuffer encoded = ByteBuffer.wrap(bytes);
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    if (UTF_8.newDecoder().decode(encoded, decoded, false).isError()) {
      return Optional.empty();
    }
    if (decoded.position() < encoded.position()) {
      return surplus > 0 ? Optional.of("encoded as UTF-8") : Optional.empty();
    }
    long marks = IntStream.range(0, bytes.length).filter(i -> bytes[i] == '?').count();
    long notWhite = IntStream.range(0, bytes.length).filter(i -> bytes[i] != 0).count();
    return surplus == 0 && marks >= 12 && 2 * marks > notWhite
        ? Optional.of("replaced by question marks, as an ASCII locale or charset does")
        : Optional.empty();
  }
}
