package mandelbrot.internal.verify.diagnose.bytes;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import mandelbrot.internal.render.Bytes;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A temporary copy of an output, so that a diagnosis sees the very bytes that failed: standard
 * input cannot be read twice, and a program with a race may be right the next time.
 *
 * <p>Nearly all of a large picture is long runs of white or black. Those are stored as a tag and a
 * length, so the copy costs little time or space beside the hashing.
 */
final class Spool implements Closeable {
  /** The most bytes that one call may write. */
  static final int BUFFER = 64 * 1024;

  private static final long MAX_FILE_BYTES = 4L << 30;
  private static final int SHORTEST_RUN = 32;

  // The tag of a run is the byte that it repeats.
  private static final byte WHITE = 0;
  private static final byte BLACK = -1;
  private static final byte MIXED = 1;

  final Path directory;

  /** What has not reached the file. It has room for one more write, however that is encoded. */
  private final ByteBuffer pending = ByteBuffer.allocate(3 * BUFFER);

  private @Nullable FileChannel file;
  private long fileBytes;

  /** A small output never needs the directory. */
  Spool(Path directory) {
    this.directory = directory;
  }

  /** If this fails, no more may be written, but these bytes and all before them can be replayed. */
  void write(byte[] bytes, int from, int to) throws IOException {
    int mixedFrom = from;
    int at = from;
    while (to - at >= SHORTEST_RUN) {
      int run = runLength(bytes, at, to);
      if (run < SHORTEST_RUN) {
        at += SHORTEST_RUN;
        continue;
      }
      writeMixed(bytes, mixedFrom, at);
      pending.put(bytes[at]).putInt(run);
      at += run;
      mixedFrom = at;
    }
    writeMixed(bytes, mixedFrom, to);
    if (pending.position() >= BUFFER) {
      drain();
    }
  }

  private void drain() throws IOException {
    if (fileBytes > MAX_FILE_BYTES) {
      throw new IOException("it would take over " + (MAX_FILE_BYTES >> 30) + " GB");
    }
    if (file == null) {
      Path path = Files.createTempFile(directory, "mandelbrot-", ".spool");
      file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    }
    pending.flip();
    try {
      while (pending.hasRemaining()) {
        fileBytes += file.write(pending, fileBytes);
      }
    } finally {
      pending.compact();
    }
  }

  private static int runLength(byte[] bytes, int at, int to) {
    if (bytes[at] != WHITE && bytes[at] != BLACK) {
      return 0;
    }
    // A run equals itself moved along by one, and mismatch compares whole vectors at a time.
    int last = Arrays.mismatch(bytes, at, to - 1, bytes, at + 1, to);
    return last < 0 ? to - at : last + 1;
  }

  private void writeMixed(byte[] bytes, int from, int to) {
    if (from < to) {
      pending.put(MIXED).putInt(to - from).put(bytes, from, to - from);
    }
  }

  /** All that was written. It ends the writing, and any earlier replay. */
  InputStream replay() throws IOException {
    InputStream rest = new ByteArrayInputStream(pending.array(), 0, pending.position());
    InputStream stored =
        file == null
            ? InputStream.nullInputStream()
            : CloseShieldInputStream.wrap(Channels.newInputStream(file.position(0)));
    return new Replay(new SequenceInputStream(stored, rest));
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private static final class Replay extends InputStream {
    private final DataInputStream encoded;
    private int tag;
    private int left;

    Replay(InputStream encoded) {
      this.encoded = new DataInputStream(new BufferedInputStream(encoded, BUFFER));
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int done = 0;
      while (done < length && (left > 0 || nextPiece())) {
        int count = Math.min(left, length - done);
        if (tag == MIXED) {
          encoded.readFully(bytes, offset + done, count);
        } else {
          Bytes.fill(bytes, offset + done, offset + done + count, (byte) tag == BLACK);
        }
        left -= count;
        done += count;
      }
      return done == 0 && length > 0 ? -1 : done;
    }

    private boolean nextPiece() throws IOException {
      tag = encoded.read();
      left = tag < 0 ? 0 : encoded.readInt();
      return left > 0;
    }
  }
}
