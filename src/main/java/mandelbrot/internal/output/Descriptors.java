package mandelbrot.internal.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * The open files that this process inherited. They are written by number and never reopened by
 * name. A socket cannot be reopened. And a number that the user left closed may by now be one of
 * the JDK's own files: its descriptor is read-only, but reopening it could overwrite the file.
 */
public final class Descriptors {
  /** Where standard output is. The launcher moves it, since the JVM writes to 1 as it pleases. */
  public static final int STANDARD_OUTPUT = Integer.getInteger("mandelbrot.stdout", 1);

  private Descriptors() {}

  /**
   * Whether a standard stream was closed when Java started. Java then opens the JDK's file of
   * classes under that stream's number.
   */
  public static boolean aStandardStreamIsClosed() {
    Path classes = Path.of(System.getProperty("java.home"), "lib", "modules");
    return isSameFile(name(0), classes)
        || isSameFile(name(1), classes)
        || isSameFile(name(2), classes);
  }

  /** The number that a name such as /dev/fd/5 or /proc/self/fd/5 stands for, to the user. */
  static OptionalInt named(Path file) {
    Path directory = file.getParent();
    if (directory == null
        || !(isSameFile(directory, Path.of("/dev/fd"))
            || isSameFile(directory, Path.of("/proc/thread-self/fd")))) {
      return OptionalInt.empty();
    }
    try {
      return OptionalInt.of(Integer.parseInt(file.getFileName().toString()));
    } catch (NumberFormatException e) {
      return OptionalInt.empty();
    }
  }

  /** Writes to the descriptor that the user knows by this number, and never closes it. */
  static FileSink sink(int number, String description) throws IOException {
    int actual = number == 1 ? STANDARD_OUTPUT : number;
    if (number != 1 && (number == STANDARD_OUTPUT || !Files.exists(name(number)))) {
      throw new IOException("cannot write " + description + ": that descriptor is not open");
    }
    return new FileSink(new FileOutputStream(of(actual)), name(actual), description);
  }

  private static FileDescriptor of(int number) throws IOException {
    if (number == 1 || number == 2) {
      return number == 1 ? FileDescriptor.out : FileDescriptor.err;
    }
    try {
      Constructor<FileDescriptor> byNumber = FileDescriptor.class.getDeclaredConstructor(int.class);
      byNumber.setAccessible(true);
      return byNumber.newInstance(number);
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      throw new IOException(
          "cannot write to descriptor " + number + " without the Add-Opens of the jar's manifest",
          e);
    }
  }

  private static Path name(int number) {
    return Path.of("/dev/fd/" + number);
  }

  /** False if either is absent. */
  public static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException absent) {
      return false;
    }
  }
}
