package mandelbrot.internal.render.assembler;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.render.UnavailableException;

/**
 * Where a {@link Dll} is loaded from: a folder in the user's own profile. Windows cannot delete a
 * file that is loaded, so it stays for the next run, named by a hash of its bytes. It is trusted
 * only after a comparison with those just assembled, during which nobody can change it.
 */
final class DllFolder {
  /** How many copies of one library there may be, for when the first ones cannot be used. */
  private static final int MAX_COPIES = 16;

  private static final long DAY_MILLIS = 24 * 60 * 60 * 1000;

  private DllFolder() {}

  static void load(byte[] library) throws UnavailableException {
    String profile = System.getenv("LOCALAPPDATA");
    if (profile == null || !new File(profile).isAbsolute()) {
      throw new UnavailableException(
          "LOCALAPPDATA names no folder for its code", "Set it to a folder that is yours alone");
    }
    File folder = new File(profile, "mandelbrot\\code");
    try {
      loadFrom(Files.createDirectories(folder.toPath()), library);
    } catch (IOException e) {
      throw new UnavailableException(
          "cannot keep its code in " + folder + ": " + FileErrors.cause(e), Processor.REMEDY);
    } catch (LinkageError e) {
      throw new UnavailableException(
          "Windows refuses its code, as Smart App Control and AppLocker do with all that is"
              + " unsigned ("
              + e.getMessage()
              + ")",
          Processor.REMEDY);
    }
  }

  private static void loadFrom(Path folder, byte[] library) throws IOException {
    for (int copy = 0; copy < MAX_COPIES; copy++) {
      File file = folder.resolve(prefix(library) + copy + ".dll").toFile();
      if (create(file, library)) {
        removeOld(folder);
      }
      if (loadIfEqual(file, library)) {
        return;
      }
    }
    throw new IOException("its copies there are damaged or in use; delete the folder");
  }

  private static String prefix(byte[] library) {
    return HexFormat.of().toHexDigits(Arrays.hashCode(library)).concat("-");
  }

  /** False if it exists. One handle makes and fills it, so no other run can lock it in between. */
  private static boolean create(File file, byte[] library) throws IOException {
    if (file.exists()) {
      return false;
    }
    OutputStream out;
    try {
      out = Files.newOutputStream(file.toPath(), CREATE_NEW);
    } catch (FileAlreadyExistsException justMade) {
      return false;
    }
    try (out) {
      out.write(library);
      return true;
    } catch (IOException e) {
      file.delete();
      throw e;
    }
  }

  /** By its name, since javac has a warning for that class which nothing suppresses. */
  private static OpenOption option(String name) throws IOException {
    try {
      return (OpenOption)
          Class.forName("com.sun.nio.file.ExtendedOpenOption").getField(name).get(null);
    } catch (ReflectiveOperationException e) {
      throw new IOException(
          "locking it takes the module jdk.unsupported, which this Java lacks", e);
    }
  }

  private static boolean loadIfEqual(File file, byte[] library) throws IOException {
    // While it is open in this way, it can be neither written, renamed nor deleted.
    try (InputStream held =
        Channels.newInputStream(
            Files.newByteChannel(
                file.toPath(),
                READ,
                NOFOLLOW_LINKS,
                option("NOSHARE_WRITE"),
                option("NOSHARE_DELETE")))) {
      if (!Arrays.equals(held.readNBytes(library.length + 1), library)) {
        return false;
      }
      System.load(file.getPath());
      return true;
    } catch (FileSystemException beingWritten) {
      return false;
    } catch (UnsatisfiedLinkError e) {
      // Java gives a file to only one class loader.
      if (String.valueOf(e.getMessage()).contains("another classloader")) {
        return false;
      }
      throw e;
    }
  }

  /**
   * Those of other releases would pile up. A file is ours if its name has the hash of its bytes.
   */
  private static void removeOld(Path folder) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*-*.dll")) {
      for (Path path : files) {
        File file = path.toFile();
        if (file.lastModified() < System.currentTimeMillis() - DAY_MILLIS
            && file.length() <= Dll.MAX_BYTES
            && file.getName().startsWith(prefix(Files.readAllBytes(path)))) {
          // This fails for one that is loaded.
          file.delete();
        }
      }
    } catch (IOException ignored) {
      // The next new library tries again.
    }
  }
}
