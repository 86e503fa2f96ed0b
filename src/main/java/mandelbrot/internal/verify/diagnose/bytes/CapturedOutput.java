package mandelbrot.internal.verify.diagnose.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
import java.util.Optional;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.output.Sink;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * One output as it arrives: kept for a diagnosis, and hashed. Its first bytes decide how many more
 * are worth reading, so an endless output is refused at any size.
 */
public final class CapturedOutput implements Sink, Closeable {
  /** This much stays in memory, and must hold the header. The rest goes into a {@link Spool}. */
  public static final int HEAD_BYTES = 64 * 1024;

  /** When the bytes are hashed. */
  public enum Hashing {
    ON_ARRIVAL,
    /**
     * From the copy, once the output has ended. MD5 would take a core from a program that is being
     * timed, and is slower than the fastest programs write. If the copy fails, it is on arrival.
     */
    AFTERWARDS
  }

  private final int asked;
  private final Spool spool;
  private final MessageDigest md5 = DigestUtils.getMd5Digest();
  private final ByteArrayOutputStream head = new ByteArrayOutputStream(HEAD_BYTES);
  private final byte[] buffer = new byte[Spool.BUFFER];
  private Hashing hashing;
  private long length;
  private long limit = HEAD_BYTES;
  private @Nullable String digest;
  private @Nullable IOException spoolFailure;

  /** {@code asked} is 0 if the size is to be read from the header. */
  public CapturedOutput(int asked, Hashing hashing, Path spoolDirectory) {
    this.asked = asked;
    this.hashing = hashing;
    spool = new Spool(spoolDirectory);
  }

  /** Reads to the end of the stream, or until the output is refused. */
  public void read(InputStream in) throws IOException {
    for (int count; !refused() && (count = in.read(buffer)) >= 0; ) {
      take(count);
    }
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      int count = Math.min(bytes.remaining(), buffer.length);
      bytes.get(buffer, 0, count);
      take(count);
      if (refused()) {
        throw new IOException("the output was refused");
      }
    }
  }

  private void take(int count) throws IOException {
    length += count;
    if (hashing == Hashing.ON_ARRIVAL) {
      md5.update(buffer, 0, count);
    }
    int forHead = Math.min(count, HEAD_BYTES - head.size());
    head.write(buffer, 0, forHead);
    if (forHead > 0 && head.size() == HEAD_BYTES) {
      limit = readLimit();
    }
    if (forHead < count && spoolFailure == null) {
      try {
        spool.write(buffer, forHead, count);
      } catch (IOException e) {
        // The verdict needs only the digest, and so far the copy is whole.
        catchUpWithHashing();
        spoolFailure = e;
      }
    }
  }

  private void catchUpWithHashing() throws IOException {
    if (hashing == Hashing.AFTERWARDS) {
      DigestUtils.updateDigest(md5, replay(0));
      hashing = Hashing.ON_ARRIVAL;
    }
  }

  private long readLimit() {
    int size = size();
    // An eighth more leaves room for text mode's carriage returns and for a size rounded up.
    long packed = Pbm.rasterBytes(size) * 9 / 8 + 2 * HEAD_BYTES;
    if (hasRightHeader()) {
      return packed; // A clock may be running, so a right output is not parsed.
    }
    PbmHeader header = PbmHeader.find(head()).orElse(null);
    if (header == null || (long) header.width() * header.height() > 2L * size * size) {
      return HEAD_BYTES;
    }
    if (!header.plain()) {
      return packed;
    }
    // A digit and a CRLF for each pixel, with one byte to spare.
    boolean digits = head.toString(ISO_8859_1).substring(header.end()).matches("[01\\s]*");
    return digits ? 4L * size * size + 2 * HEAD_BYTES : HEAD_BYTES;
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
    return asked > 0 ? asked : sizeIn(head());
  }

  /** The size in a square header among an output's first bytes, or else 0. */
  public static int sizeIn(byte[] head) {
    return PbmHeader.find(head).filter(h -> h.isSquare(h.width())).map(PbmHeader::width).orElse(0);
  }

  /** Whether the header and the length are exactly the contract's. */
  public boolean hasRightShape() {
    return hasRightHeader() && length == Pbm.fileBytes(size());
  }

  private boolean hasRightHeader() {
    byte[] header = Pbm.header(size());
    return size() > 0 && Arrays.equals(header, Arrays.copyOf(head(), header.length));
  }

  /** The MD5 of all that was taken. Nothing may be added afterwards. */
  public String digest() throws IOException {
    if (digest == null) {
      catchUpWithHashing();
      digest = Hex.encodeHexString(md5.digest());
    }
    return digest;
  }

  /** Why there is no copy to replay, if there is none. */
  public Optional<String> whyNoCopy() {
    return Optional.ofNullable(spoolFailure)
        .map(e -> "no copy can be kept in " + spool.directory + ": " + FileErrors.cause(e));
  }

  /** The output again, from an offset within its head. It ends any earlier replay. */
  public InputStream replay(int from) throws IOException {
    if (spoolFailure != null) {
      throw new IOException(whyNoCopy().orElseThrow(), spoolFailure);
    }
    InputStream start = new ByteArrayInputStream(head(), from, head.size() - from);
    return new SequenceInputStream(start, spool.replay());
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
