package mandelbrot.internal.verify;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A temporary copy of an output, so that a diagnosis sees the very bytes that failed: standard
 * input cannot be read twice, and a program with a race may be right the next time.
 *
 * <p>Nearly all of a large picture is long runs of white or black. Those are stored as a tag and a
 * length, so the copy costs little time or space beside the hashing.
 */
final class Spool implements Closeable {
  private static final long MAX_FILE_BYTES = 4L << 30;
  private static final int BUFFER = 64 * 1024;
  private static final int SHORTEST_RUN = 32;

  // The tag of a run is the byte that it repeats.
  private static final byte WHITE = 0;
  private static final byte BLACK = -1;
  private static final byte MIXED = 1;

  private final FileChannel file;
  private final DataOutputStream out;

  Spool(Path directory) throws IOException {
    Path path = Files.createTempFile(directory, "mandelbrot-", ".spool");
    file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER));
  }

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
      out.writeByte(bytes[at]);
      out.writeInt(run);
      at += run;
      mixedFrom = at;
    }
    writeMixed(bytes, mixedFrom, to);
    // The stream's own count, which needs no system call, stops at 2 GB.
    if (out.size() == Integer.MAX_VALUE && file.position() > MAX_FILE_BYTES) {
      throw new IOException("it would take over " + (MAX_FILE_BYTES >> 30) + " GB");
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

  private void writeMixed(byte[] bytes, int from, int to) throws IOException {
    if (from < to) {
      out.writeByte(MIXED);
      out.writeInt(to - from);
      out.write(bytes, from, to - from);
    }
  }

  /** All that was written. It ends the writing, and any earlier replay. */
  InputStream replay() throws IOException {
    out.flush();
    InputStream stored = Channels.newInputStream(file.position(0));
    return new Replay(new DataInputStream(new BufferedInputStream(stored, BUFFER)));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static final class Replay extends InputStream {
    private final DataInputStream in;
    private byte tag;
    private int left;

    Replay(DataInputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      if (left == 0) {
        int next = in.read();
        if (next < 0) {
          return -1;
        }
        tag = (byte) next;
        left = in.readInt();
      }
      int count = Math.min(left, length);
      if (tag == MIXED) {
        in.readFully(bytes, offset, count);
      } else {
        Arrays.fill(bytes, offset, offset + count, tag);
      }
      left -= count;
      return count;
    }
  }
}
