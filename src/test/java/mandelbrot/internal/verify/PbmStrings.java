package mandelbrot.internal.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.verify.diagnose.findings.Finding;

/** Right and wrong outputs, as strings with a character for each byte. */
final class PbmStrings {
  private static final Digests DIGESTS = Digests.bundled();
  private static final Map<Integer, String> RASTERS = new ConcurrentHashMap<>();

  private PbmStrings() {}

  static String header(int size) {
    return "P4\n" + size + " " + size + "\n";
  }

  static boolean isBlack(int x, int y, int size) {
    return Plane.isBlack(Plane.real(x, size), Plane.imaginary(y, size));
  }

  /** The colour is asked for the padding bits too. */
  static String raster(int size, BiPredicate<Integer, Integer> black) {
    byte[] raster = new byte[size * Pbm.rowBytes(size)];
    for (int y = 0; y < size; y++) {
      for (int x = 0; x < 8 * Pbm.rowBytes(size); x++) {
        raster[y * Pbm.rowBytes(size) + x / 8] |= (byte) (black.test(x, y) ? Pbm.bit(x) : 0);
      }
    }
    return new String(raster, ISO_8859_1);
  }

  static String raster(int size) {
    return RASTERS.computeIfAbsent(size, n -> raster(n, (x, y) -> x < n && isBlack(x, y, n)));
  }

  static String right(int size) {
    return header(size) + raster(size);
  }

  static String plain(int size, String separator) {
    StringBuilder text = new StringBuilder("P1\n" + size + " " + size + "\n");
    for (int y = 0; y < size; y++) {
      for (int x = 0; x < size; x++) {
        text.append(isBlack(x, y, size) ? '1' : '0').append(separator);
      }
      text.append('\n');
    }
    return text.toString();
  }

  static String mapBytes(String bytes, IntUnaryOperator change) {
    StringBuilder changed = new StringBuilder();
    bytes.chars().forEach(b -> changed.append((char) (change.applyAsInt(b) & 0xff)));
    return changed.toString();
  }

  static String flip(String file, int size, int x, int y) {
    char[] bytes = file.toCharArray();
    bytes[header(size).length() + y * Pbm.rowBytes(size) + x / 8] ^= (char) Pbm.bit(x);
    return new String(bytes);
  }

  static InputStream stream(String bytes) {
    return new ByteArrayInputStream(bytes.getBytes(ISO_8859_1));
  }

  static Verifier verifier() {
    return new Verifier(DIGESTS, Source.all());
  }

  static Check check(String file) throws IOException {
    return verifier().file(stream(file), List.of());
  }

  /** The explanations, without their details. */
  static List<String> causes(Check check) {
    return check.diagnosis().findings().stream().map(Finding::explanation).toList();
  }

  static String text(Check check) {
    return String.join("\n", check.sentences());
  }
}
