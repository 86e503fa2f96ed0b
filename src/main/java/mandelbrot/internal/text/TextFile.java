package mandelbrot.internal.text;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a file that a person has saved. */
public final class TextFile {
  private TextFile() {}

  /** Its text, as UTF-8 unless a byte order mark says UTF-16. */
  public static String read(Path file, int limitMegabytes) throws IOException {
    return read(file, limitMegabytes, CodingErrorAction.REPLACE);
  }

  /** The same, with a choice of what a byte does that is no part of a character. */
  public static String read(Path file, int limitMegabytes, CodingErrorAction onBadByte)
      throws IOException {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(file))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      byte[] bytes = in.readNBytes(limitMegabytes << 20);
      if (in.read() >= 0) {
        throw new IOException("it is larger than " + limitMegabytes + " MB");
      }
      Charset charset = Charset.forName(requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
      return charset
          .newDecoder()
          .onMalformedInput(onBadByte)
          .decode(ByteBuffer.wrap(bytes))
          .toString();
    }
  }
}
