package mandelbrot.internal.render.assembler;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.render.UnavailableException;

/**
 * Gives native methods their code. Java loads code only from a file. On Linux the code is written
 * to one for a moment, in a directory where no other user can read it or put another in its place.
 * Windows has {@link DllFolder}.
 */
public final class NativeLibrary {
  private static final int STICKY = 01000, WRITABLE_BY_OTHERS = 0022;

  private final Map<String, byte[]> functions = new HashMap<>();

  /** Adds the code of a native method. */
  public NativeLibrary with(Class<?> owner, String method, Assembler function) {
    // JNI's spelling. The package is not ours to choose: a user's build may relocate us.
    StringBuilder symbol = new StringBuilder("Java_");
    for (char c : (owner.getName() + "." + method).toCharArray()) {
      if (c == '.' || c == '_') {
        symbol.append(c == '.' ? "_" : "_1");
      } else if (c < 128 && Character.isLetterOrDigit(c)) {
        symbol.append(c);
      } else {
        symbol.append("_0").append(HexFormat.of().toHexDigits(c));
      }
    }
    byte[] code = function.code();
    functions.put(
        symbol.toString(), Processor.IS_WINDOWS ? WindowsThunk.before(code, owner, method) : code);
    return this;
  }

  /** Loads the functions; or fails, with the reason and the remedy. */
  public void load() throws UnavailableException {
    try {
      if (Processor.IS_WINDOWS) {
        DllFolder.load(Dll.of(functions));
      } else {
        loadOnLinux();
      }
    } catch (IllegalCallerException | SecurityException e) {
      Module ours = NativeLibrary.class.getModule();
      throw new UnavailableException(
          "Java forbids loading native code",
          "Give it --enable-native-access=" + (ours.isNamed() ? ours.getName() : "ALL-UNNAMED"));
    }
  }

  /** From the first of a few usual directories that allows it. */
  private void loadOnLinux() throws UnavailableException {
    String[] places = {
      System.getProperty("java.io.tmpdir"),
      System.getenv("XDG_RUNTIME_DIR"),
      System.getenv("XDG_CACHE_HOME"),
      System.getenv("HOME")
    };
    StringJoiner obstacles = new StringJoiner("; ");
    for (String place : places) {
      try {
        if (place != null && !place.isEmpty()) {
          loadFrom(new File(place).getCanonicalFile().toPath());
          return;
        }
      } catch (IOException e) {
        obstacles.add(place + ": " + FileErrors.cause(e));
      } catch (UnsatisfiedLinkError | InvalidPathException e) {
        obstacles.add(place + ": it may be mounted noexec (" + e.getMessage() + ")");
      }
    }
    throw new UnavailableException(
        "found nowhere to write and execute a file (" + obstacles + ")",
        "Name such a directory in XDG_RUNTIME_DIR");
  }

  private void loadFrom(Path place) throws IOException {
    refuseIfOthersCanRename(place);
    // A guessable name is safe, since creating a directory fails if the name is taken. Making a
    // secure random name would take longer than all the rest.
    Path directory =
        place.resolve(
            "mandelbrot-" + Long.toHexString(System.nanoTime() ^ (long) hashCode() << 32));
    Files.createDirectory(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    File file = directory.resolve("code.so").toFile();
    try {
      try (OutputStream out = new FileOutputStream(file)) {
        out.write(Elf.of(functions, Processor.IS_ARM));
      }
      System.load(file.getPath());
    } finally {
      file.delete();
      directory.toFile().delete();
    }
  }

  /** Whoever can rename a directory on the way to our file can swap the file. */
  static void refuseIfOthersCanRename(Path place) throws IOException {
    // In a container, root's directories may seem to have any owner.
    Object root = Files.getAttribute(Path.of("/"), "unix:uid");
    Object user = Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    for (Path directory = place; directory != null; directory = directory.getParent()) {
      Object owner = Files.getAttribute(directory, "unix:uid", NOFOLLOW_LINKS);
      int mode = (int) Files.getAttribute(directory, "unix:mode", NOFOLLOW_LINKS);
      if (!(owner.equals(root) || owner.equals(user))) {
        throw new IOException("another user owns " + directory);
      }
      if ((mode & WRITABLE_BY_OTHERS) != 0 && (mode & STICKY) == 0) {
        throw new IOException(
            "other users can rename files in " + directory + " until you chmod +t it");
      }
    }
  }
}
