package mandelbrot.internal.startup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The directory of one start-up cache, ROOT/JAR/JDK or for the commands ROOT/JAR/JDK-commands,
 * locked for this process.
 *
 * <p>A directory is ours only if it holds our marker, which also names the jar and the JDK that the
 * cache is for. Even then, only plain files with our own names are ever deleted.
 */
record CacheDirectory(Path path, FileChannel marker, List<String> inputs) implements Closeable {
  private static final String MARKER = "mandelbrot-cache";
  private static final String SIGNATURE = "A start-up cache of the Mandelbrot suite, for:";

  /** The files that the run which loads the classes works on. */
  private static final String SAMPLES = "sample\\.(png|json|8)|Sample(\\$\\w+)?\\.(java|class)";

  private static final String OUR_FILES =
      "classes|vector\\.jar|flags|hints|stamp|log|failed|paused|draft-\\d+(\\.config)?|" + SAMPLES;

  /** Makes and marks the directory if it is absent or empty, and then calls {@link #lock}. */
  static @Nullable CacheDirectory claim(Path path, Path jar, Path jdk) throws IOException {
    if (!isBehindLink(path) && list(Files.createDirectories(path)).isEmpty()) {
      Files.write(path.resolve(MARKER), List.of(SIGNATURE, "" + jar, "" + jdk), CREATE_NEW);
    }
    return lock(path);
  }

  /** Null if the directory is not ours, or if another process is at work in it. */
  private static @Nullable CacheDirectory lock(Path path) throws IOException {
    if (isBehindLink(path) || !Files.isRegularFile(path.resolve(MARKER), NOFOLLOW_LINKS)) {
      return null;
    }
    FileChannel marker = FileChannel.open(path.resolve(MARKER), READ, WRITE);
    List<String> lines =
        new String(Channels.newInputStream(marker).readNBytes(1 << 16), UTF_8).lines().toList();
    if (lines.size() == 3 && lines.get(0).equals(SIGNATURE) && marker.tryLock() != null) {
      return new CacheDirectory(path, marker, lines.subList(1, 3));
    }
    marker.close();
    return null;
  }

  /** Removes the other caches under this root that are unfinished, or whose jar or JDK is gone. */
  void removeUselessSiblings() throws IOException {
    for (Path ofJar : list(path.resolve("../..").normalize())) {
      for (Path sibling : list(ofJar)) {
        // Opening our own marker again would release its lock.
        try (CacheDirectory other = sibling.equals(path.normalize()) ? null : lock(sibling)) {
          if (other != null && other.isUseless()) {
            other.remove();
          }
        } catch (IOException leftAlone) {
          // It is another user's, or holds something that is not ours.
        }
      }
    }
  }

  private boolean isUseless() {
    return !inputs.stream().allMatch(input -> new File(input).exists())
        || !(Files.exists(file("stamp")) || Files.exists(file("failed")));
  }

  private void remove() throws IOException {
    clear();
    Files.delete(file(MARKER));
    // These two succeed only for an empty directory.
    Files.delete(path);
    Files.delete(requireNonNull(path.getParent()));
  }

  /** Deletes our files. Fails if a link or a directory has one's name, which we would write to. */
  void clear() throws IOException {
    delete(OUR_FILES);
  }

  void clearSamples() throws IOException {
    delete(SAMPLES);
  }

  private void delete(String names) throws IOException {
    for (Path file : list(path)) {
      if (file.toFile().getName().matches(names)) {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
          throw new FileAlreadyExistsException(file.toString());
        }
        Files.delete(file);
      }
    }
  }

  Path file(String name) {
    return path.resolve(name);
  }

  /** The text of a file in it; empty if there is none. */
  String read(String name) throws IOException {
    return Files.isRegularFile(file(name)) ? new String(Files.readAllBytes(file(name)), UTF_8) : "";
  }

  private static boolean isBehindLink(Path path) {
    return Files.isSymbolicLink(path) || Files.isSymbolicLink(requireNonNull(path.getParent()));
  }

  private static List<Path> list(Path directory) {
    String[] names = directory.toFile().list();
    return names == null ? List.of() : Stream.of(names).map(directory::resolve).toList();
  }

  @Override
  public void close() throws IOException {
    marker.close();
  }
}
