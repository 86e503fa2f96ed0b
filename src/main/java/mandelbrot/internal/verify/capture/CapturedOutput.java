package mandelbrot.internal.verify.capture;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.OptionalInt;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.output.Sink;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * One output as it arrives: hashed, and kept in case it needs a diagnosis. Its first bytes decide
 * how many more are worth reading, so an endless output is refused at any size.
 */
public final class CapturedOutput implements Sink, Closeable {
  /** This much stays in memory, and must hold the header. */
  public static final int HEAD_BYTES = 64 * 1024;

  /** Stops a writer whose output has been refused. */
  static final class Refused extends IOException {}

  private final OptionalInt asked;
  private final Path spoolDirectory;
  private final MessageDigest md5 = DigestUtils.getMd5Digest();
  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final byte[] buffer = new byte[HEAD_BYTES];
  private long length;
  private long limit = HEAD_BYTES;
  private @Nullable String digest;
  private final Spool spool;
  private @Nullable IOException spoolFailure;

  public CapturedOutput(OptionalInt asked, Path spoolDirectory) {
    this.asked = asked;
    this.spoolDirectory = spoolDirectory;
    spool = new Spool(spoolDirectory);
  }

  /** Reads to the end of the stream, or until the output is refused. */
  public void read(InputStream in) throws IOException {
    for (int count; !refused() && (count = in.read(buffer)) >= 0; ) {
      take(count);
    }
  }

  @Override
  public void write(ByteBuffer bytes) throws Refused {
    while (bytes.hasRemaining()) {
      int count = Math.min(bytes.remaining(), buffer.length);
      bytes.get(buffer, 0, count);
      take(count);
      if (refused()) {
        throw new Refused();
      }
    }
  }

  private void take(int count) {
    md5.update(buffer, 0, count);
    length += count;
    int forHead = Math.min(count, HEAD_BYTES - head.size());
    head.write(buffer, 0, forHead);
    if (forHead > 0 && head.size() == HEAD_BYTES) {
      limit = readLimit();
    }
    if (forHead < count && spoolFailure == null) {
      try {
        spool.write(buffer, forHead, count);
      } catch (IOException e) {
        // The verdict needs only the digest.
        spoolFailure = e;
      }
    }
  }

  private long readLimit() {
    PbmHeader header = header();
    int size = size();
    if (header == null || size == 0 || (long) header.width() * header.height() > 2L * size * size) {
      return HEAD_BYTES;
    }
    if (header.plain()) {
      // A digit and a CRLF for each pixel, with one byte to spare.
      boolean digits = PbmHeader.looksPlain(head(), header.end());
      return digits ? 4L * size * size + 2 * HEAD_BYTES : HEAD_BYTES;
    }
    // An eighth more leaves room for text mode's carriage returns and for a size rounded up.
    return Pbm.rasterBytes(size) * 9 / 8 + 2 * HEAD_BYTES;
  }

  /** Whether reading stopped early. There may be more than {@link #length} bytes. */
  public boolean refused() {
    return length > limit;
  }

  public long length() {
    return length;
  }

  public byte[] head() {
    return head.toByteArray();
  }

  /** The size that was asked for, or else the size in a square header, or else 0. */
  public int size() {
    PbmHeader header = header();
    return asked.orElse(header != null && header.isSquare(header.width()) ? header.width() : 0);
  }

  private @Nullable PbmHeader header() {
    try {
      return PbmHeader.find(head());
    } catch (PbmHeader.Unreadable e) {
      return null;
    }
  }

  /** Whether the header and the length are exactly the contract's. */
  public boolean hasRightShape() {
    int size = size();
    byte[] header = Pbm.header(size);
    return size > 0
        && length == Pbm.fileBytes(size)
        && Arrays.equals(header, Arrays.copyOf(head(), header.length));
  }

  /** The MD5 of all that was taken. Nothing may be added afterwards. */
  public String digest() {
    if (digest == null) {
      digest = Hex.encodeHexString(md5.digest());
    }
    return digest;
  }

  /** The output again, from an offset within its head. */
  public InputStream replay(int from) throws IOException {
    InputStream start = new ByteArrayInputStream(head(), from, head.size() - from);
    if (spoolFailure != null) {
      throw new IOException(
          "cannot keep a copy in " + spoolDirectory + ": " + FileErrors.cause(spoolFailure),
          spoolFailure);
    }
    return new SequenceInputStream(start, spool.replay());
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
