package mandelbrot.internal.image;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/**
 * A file that is replaced whole or not at all: the bytes go to a draft beside it, which takes its
 * name on {@link #commit}. Devices, pipes and open descriptors cannot be replaced, and are written
 * in place.
 */
public final class OutputFile implements Closeable {
  private static final int MAX_LINKS = 40;

  private final Path path;
  private final Path target;
  private final @Nullable Path draft;
  private final FileOutputStream stream;
  private final Thread cleanUp =
      new Thread() {
        @Override
        public void run() {
          discardDraft();
        }
      };

  /** Opens the file, or fails with a message that names it and the cause. */
  public OutputFile(Path path) throws IOException {
    requireWritable(path);
    this.path = path;
    target = followLinks(path);
    draft =
        isWrittenInPlace(target)
            ? null
            : target.resolveSibling(".mandelbrot-" + Long.toHexString(System.nanoTime()) + ".tmp");
    try {
      Runtime.getRuntime().addShutdownHook(cleanUp);
    } catch (IllegalStateException alreadyShuttingDown) {
      // Results are being saved after Ctrl-C, and the JVM waits for that.
    }
    if (draft == null) {
      stream = new FileOutputStream(target.toFile(), /* append= */ true);
      return;
    }
    try {
      Files.createFile(draft);
      stream = new FileOutputStream(draft.toFile());
      if (Files.exists(target)
          && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
    } catch (IOException e) {
      discardDraft();
      throw FileErrors.cannotWrite(path, e);
    }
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
    requireWritable(path);
    if (!isWrittenInPlace(followLinks(path))) {
      new OutputFile(path).close();
    }
  }

  /** Where to write the new content. */
  public Sink sink() {
    return new FileSink(stream, path.toString(), path.toString());
  }

  /** Makes what was written the file's content. */
  public void commit() throws IOException {
    try {
      stream.close();
      if (draft != null) {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw FileErrors.cannotWrite(path, e);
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

  private void discardDraft() {
    if (draft != null) {
      draft.toFile().delete();
    }
  }

  private static void requireWritable(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException("cannot write " + path + ": it is a directory");
    }
    if (Files.exists(path) && !Files.isWritable(path)) {
      throw new IOException("cannot write " + path + ": permission denied");
    }
  }

  /** The file that a symbolic link points to, whether or not it exists yet. */
  private static Path followLinks(Path path) throws IOException {
    Path file = path.toAbsolutePath();
    for (int links = 0; !isDescriptor(file) && Files.isSymbolicLink(file); links++) {
      if (links == MAX_LINKS) {
        throw new IOException("cannot write " + path + ": its symbolic links form a loop");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return file;
  }

  private static boolean isWrittenInPlace(Path file) {
    return isDescriptor(file) || (Files.exists(file) && !Files.isRegularFile(file));
  }

  private static boolean isDescriptor(Path file) {
    return file.startsWith("/dev/fd") || file.startsWith("/proc/self/fd");
  }
}
