package mandelbrot.internal.text;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a file that a person has saved. */
public final class TextFile {
  private TextFile() {}

  /** Its text, as UTF-8 unless a byte order mark says UTF-16. */
  public static String read(Path file, int limitMegabytes) throws IOException {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(file))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      byte[] bytes = in.readNBytes(limitMegabytes << 20);
      if (in.read() >= 0) {
        throw new IOException("it is larger than " + limitMegabytes + " MB");
      }
      return new String(bytes, requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
    }
  }
}
