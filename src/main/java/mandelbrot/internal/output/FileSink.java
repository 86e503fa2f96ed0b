package mandelbrot.internal.output;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** Sends bytes to an open file, device or pipe. Its errors name the file. */
public final class FileSink implements Sink {
  /** The reader of a pipe has gone, as {@code head} does. That is no reason for a message. */
  public static final class PipeClosedException extends IOException {}

  /** The JDK copies bytes from the heap to native memory; pieces of this size bound that memory. */
  private static final int PIECE = 1024 * 1024;

  private static final int FIFO = 1;

  private final FileChannel channel;
  private final Path path;
  private final String name;

  FileSink(FileOutputStream stream, Path path, String name) {
    channel = stream.getChannel();
    this.path = path;
    this.name = name;
  }

  /** Standard output. Unlike {@code System.out}, it throws when a write fails. */
  public static FileSink standardOutput() {
    try {
      return Descriptors.sink(1, "to standard output");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    int end = bytes.limit();
    try {
      while (bytes.position() < end) {
        bytes.limit(bytes.isDirect() ? end : Math.min(end, bytes.position() + PIECE));
        if (channel.write(bytes) == 0) {
          // A full pipe that someone has made non-blocking.
          LockSupport.parkNanos(100_000);
        }
      }
    } catch (IOException e) {
      // The message is in the user's language, so also ask what kind of file it is.
      throw "Broken pipe".equals(e.getMessage()) || isPipe()
          ? new PipeClosedException()
          : FileErrors.cannotWrite(name, e);
    }
  }

  private boolean isPipe() {
    try {
      return (int) Files.getAttribute(path, "unix:mode") >> 12 == FIFO;
    } catch (IOException | UnsupportedOperationException notUnix) {
      return false;
    }
  }
}
