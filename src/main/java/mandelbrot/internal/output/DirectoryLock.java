package mandelbrot.internal.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.IORunnable;

/**
 * Lets one process at a time read and replace a file. The file itself cannot carry the lock, since
 * it is replaced, so a file beside it does, which is deleted afterwards.
 */
public final class DirectoryLock {
  private static final String NAME = ".mandelbrot-lock";
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final long POLL_NANOS = 20_000_000;

  private DirectoryLock() {}

  /** Does the work while no other holder of the lock for that file's directory does any. */
  public static synchronized void holding(Path file, IORunnable work) throws IOException {
    Path lock = OutputFile.followLinks(file).resolveSibling(NAME);
    try (FileChannel held = acquire(lock, file)) {
      try {
        work.run();
      } finally {
        release(lock, held);
      }
    }
  }

  private static FileChannel acquire(Path lock, Path file) throws IOException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < PATIENCE.toNanos()) {
      try {
        FileChannel channel = FileChannel.open(lock, CREATE, WRITE, NOFOLLOW_LINKS);
        if (tryLock(channel) && channel.size() == 0) {
          return channel;
        }
        channel.close();
      } catch (AccessDeniedException heldByAnother) {
        // It is another user's, or Windows has yet to delete it.
      } catch (IOException e) {
        throw FileErrors.cannotWrite(file, e);
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    throw new IOException(
        "cannot write %s: another command holds %s. If none is running, delete that"
            .formatted(file, lock));
  }

  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (IOException noLocksOnThisFileSystem) {
      return true;
    }
  }

  /**
   * Another process may have opened the deleted file already. Its length tells that it is spent.
   */
  private static void release(Path lock, FileChannel held) {
    try {
      Files.delete(lock);
      held.write(ByteBuffer.allocate(1));
    } catch (IOException ignored) {
      // The work is done. An empty file that is left serves the next holder.
    }
  }
}
