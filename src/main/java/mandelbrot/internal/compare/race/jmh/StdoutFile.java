package mandelbrot.internal.compare.race.jmh;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import mandelbrot.internal.compare.programs.EntryFailure;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.reflect.FieldUtils;

/**
 * A temporary file that takes the place of this JVM's standard output for good, both as {@code
 * System.out} and as {@code FileDescriptor.out}. Closing either leaves it open.
 */
final class StdoutFile {
  private final RandomAccessFile file;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(64 * 1024);

  /** Reserves {@code length} bytes now, since System.out would hide a full disk later. */
  StdoutFile(long length) throws IOException, ReflectiveOperationException {
    File path = File.createTempFile("mandelbrot-", ".pbm");
    path.deleteOnExit();
    file = new RandomAccessFile(path, "rw");
    try {
      for (long at = 0; at < length; ) {
        at += file.getChannel().write(buffer.clear(), at);
      }
    } catch (IOException e) {
      // Free the space, since JMH needs a little to report the failure.
      file.setLength(0);
      throw noRoom(e);
    }
    // Java has no API for this. The handle is the descriptor's counterpart on Windows.
    for (String name : List.of("fd", "handle")) {
      Object ours = FieldUtils.readField(file.getFD(), name, /* forceAccess= */ true);
      FieldUtils.writeField(FileDescriptor.out, name, ours, /* forceAccess= */ true);
    }
    // A descriptor that counts as closed is not closed again, and still takes writes.
    FieldUtils.writeField(FileDescriptor.out, "closed", true, /* forceAccess= */ true);
    System.setOut(
        new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), true) {
          @Override
          public void close() {
            flush();
          }
        });
  }

  static EntryFailure noRoom(Throwable cause) {
    return EntryFailure.of(
        new IOException(
            "the temporary directory has too little room for JMH and the picture ("
                + cause.getMessage()
                + "). Name another in JAVA_TOOL_OPTIONS with -Djava.io.tmpdir=DIR."));
  }

  /** Starts again. The file keeps its length, since overwriting costs less than growing. */
  void clear() throws IOException {
    file.seek(0);
  }

  boolean isEmpty() throws IOException {
    return file.getFilePointer() == 0;
  }

  /** A CRC of what has been written, which takes a small part of the time of an MD5. */
  long checksum() throws IOException {
    CRC32C crc = new CRC32C();
    read(crc::update);
    return crc.getValue();
  }

  String digest() throws IOException {
    MessageDigest md5 = DigestUtils.getMd5Digest();
    read(md5::update);
    return Hex.encodeHexString(md5.digest());
  }

  private void read(Consumer<ByteBuffer> reader) throws IOException {
    long length = file.getFilePointer();
    for (long at = 0; at < length; at += buffer.limit()) {
      buffer.clear().limit((int) Math.min(buffer.capacity(), length - at));
      if (file.getChannel().read(buffer, at) < 0) {
        return;
      }
      reader.accept(buffer.flip());
    }
  }
}
