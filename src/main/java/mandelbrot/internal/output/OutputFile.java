package mandelbrot.internal.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A file that is replaced whole or not at all: the bytes go to a draft beside it, which takes its
 * name on {@link #commit}. Devices, pipes and open descriptors cannot be replaced, and are written
 * in place. If the draft cannot be given the file's owner, the finished draft is copied over the
 * file instead.
 */
public final class OutputFile implements Closeable {
  /** The file could not be replaced, and the message names another that has all the new content. */
  public static final class SavedBesideException extends IOException {
    SavedBesideException(String message) {
      super(message);
    }
  }

  private static final int MAX_LINKS = 40;

  private final Path path;
  private final Path target;
  private final @Nullable Path draft;
  private final Closeable stream;
  private final Sink sink;

  /** Whether the draft is ours and holds nothing that is needed. Guarded by this. */
  private boolean draftMayGo;

  private final Thread cleanUp =
      new Thread() {
        @Override
        public void run() {
          discardDraft();
        }
      };

  /** Opens the file, or fails with a message that names it and the cause. */
  public OutputFile(Path path) throws IOException {
    this.path = path;
    target = writableTarget(path);
    draft =
        isWrittenInPlace(target)
            ? null
            : target.resolveSibling(".mandelbrot-" + Long.toHexString(System.nanoTime()) + ".tmp");
    try {
      Runtime.getRuntime().addShutdownHook(cleanUp);
    } catch (IllegalStateException alreadyShuttingDown) {
      // Results are being saved after Ctrl-C, and the JVM waits for that.
    }
    OptionalInt descriptor = Descriptors.named(target);
    if (descriptor.isPresent()) {
      sink = Descriptors.sink(descriptor.getAsInt(), path.toString());
      stream = OutputStream.nullOutputStream();
      return;
    }
    try {
      Path file = draft == null ? target : createDraft(draft);
      FileOutputStream opened = new FileOutputStream(file.toFile(), /* append= */ true);
      sink = new FileSink(opened, path, path.toString());
      stream = opened;
      if (draft != null && isOnUnix(target)) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
    } catch (IOException e) {
      discardDraft();
      throw FileErrors.cannotWrite(path, e);
    }
  }

  private synchronized Path createDraft(Path draft) throws IOException {
    Files.createFile(draft);
    draftMayGo = true;
    return draft;
  }

  /** Replaces the file with these bytes. */
  public static void write(Path path, byte[] bytes) throws IOException {
    try (OutputFile file = new OutputFile(path)) {
      file.sink().write(ByteBuffer.wrap(bytes));
      file.commit();
    }
  }

  /** Fails now if writing the file after long work would fail. Changes nothing. */
  public static void probe(Path path) throws IOException {
    Path target = writableTarget(path);
    // Opening a named pipe would wait for its reader.
    if (!isWrittenInPlace(target) || Descriptors.named(target).isPresent()) {
      new OutputFile(path).close();
    }
  }

  public Sink sink() {
    return sink;
  }

  /** Makes what was written the file's content. */
  public void commit() throws IOException {
    try {
      stream.close();
      if (draft == null) {
        return;
      }
      if (!isOnUnix(target) || giveOwners(draft)) {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        copyOver(draft);
      }
    } catch (IOException e) {
      // Windows gives no other sign that a file which we may write is open.
      boolean isHeld =
          e instanceof FileSystemException && !isOnUnix(target) && Files.isWritable(target);
      throw isHeld && draft != null ? saveBeside(draft) : FileErrors.cannotWrite(path, e);
    }
  }

  /** Gives the draft the first free name of out-2.csv, out-3.csv and so on. */
  private IOException saveBeside(Path draft) throws IOException {
    String name = target.getFileName().toString();
    Path beside = target;
    for (int number = 2; Files.exists(beside, NOFOLLOW_LINKS); number++) {
      beside = target.resolveSibling(name.replaceFirst("(\\.[^.]*)?$", "-" + number + "$0"));
    }
    Files.move(draft, beside);
    return new SavedBesideException(
        "cannot write " + path + ": another program has it open. It is saved as " + beside);
  }

  /** Copies the draft over the target. The lock makes the shutdown hook wait for the copy. */
  private synchronized void copyOver(Path draft) throws IOException {
    try (FileChannel from = FileChannel.open(draft);
        FileChannel to = FileChannel.open(target, WRITE)) {
      long oldLength = to.size();
      // Append what lies beyond the old end first, so that a full disk loses no old byte.
      try {
        copy(from, to, oldLength, from.size());
      } catch (IOException e) {
        to.truncate(oldLength);
        throw e;
      }
      draftMayGo = false;
      copy(from, to, 0, Math.min(oldLength, from.size()));
      to.truncate(from.size());
    } catch (IOException e) {
      throw draftMayGo
          ? e
          : new IOException(FileErrors.cause(e) + "; the new content is kept in " + draft, e);
    }
    draftMayGo = true;
  }

  private static void copy(FileChannel from, FileChannel to, long start, long end)
      throws IOException {
    for (long at = start; at < end; ) {
      at += from.transferTo(at, end - at, to.position(at));
    }
  }

  @Override
  public void close() throws IOException {
    try {
      stream.close();
    } finally {
      discardDraft();
      try {
        Runtime.getRuntime().removeShutdownHook(cleanUp);
      } catch (IllegalStateException alreadyShuttingDown) {
        // The hook finds nothing left to delete.
      }
    }
  }

  private synchronized void discardDraft() {
    if (draft != null && draftMayGo) {
      draft.toFile().delete();
    }
  }

  /** Gives the draft the target's user and group, which only root can always do. */
  private boolean giveOwners(Path draft) {
    try {
      for (String owner : List.of("unix:uid", "unix:gid")) {
        Files.setAttribute(draft, owner, Files.getAttribute(target, owner), NOFOLLOW_LINKS);
      }
      return true;
    } catch (IOException notAllowed) {
      return false;
    }
  }

  private static boolean isOnUnix(Path file) {
    return Files.exists(file)
        && file.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static Path writableTarget(Path path) throws IOException {
    Path target = followLinks(path);
    if (Descriptors.named(target).isPresent()) {
      return target;
    }
    if (Files.isDirectory(path)) {
      throw new IOException("cannot write " + path + ": it is a directory");
    }
    if (Files.exists(path) && !Files.isWritable(path)) {
      throw new IOException("cannot write " + path + ": permission denied");
    }
    return target;
  }

  /** The file that a symbolic link points to, whether or not it exists yet. */
  static Path followLinks(Path path) throws IOException {
    Path file = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(file) && Descriptors.named(file).isEmpty(); links++) {
      if (links == MAX_LINKS) {
        throw new IOException("cannot write " + path + ": its symbolic links form a loop");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return file;
  }

  private static boolean isWrittenInPlace(Path file) {
    return Descriptors.named(file).isPresent()
        || (Files.exists(file) && !Files.isRegularFile(file));
  }
}
