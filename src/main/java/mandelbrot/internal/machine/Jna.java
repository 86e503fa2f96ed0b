package mandelbrot.internal.machine;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.File;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** JNA, through which the suite calls the C library and the GPU's driver. */
public final class Jna {
  private static final String DIRECTORY = "jna.tmpdir";

  private Jna() {}

  /** Has JNA unpack and load its own native library, or fails with the reason and the remedy. */
  public static void start() throws IOException {
    // On Linux, JNA unpacks into the user's cache if it can write there, and has only one try.
    if (Platform.isLinux()
        && System.getProperty(DIRECTORY) == null
        && isNoexec(Host.cacheDirectory())) {
      System.setProperty(DIRECTORY, System.getProperty("java.io.tmpdir"));
    }
    // JNA would log a stack trace.
    Logger log = Logger.getLogger("com.sun.jna");
    log.setLevel(Level.OFF);
    try {
      Native.getLastError();
    } catch (LinkageError e) {
      throw new IOException(
          "JNA could not start (%s); give Java -D%s=DIR, a directory to write to and execute from"
              .formatted(e.getMessage(), DIRECTORY),
          e);
    } finally {
      log.setLevel(null);
    }
  }

  private static boolean isNoexec(File directory) {
    try {
      directory.mkdirs();
      File probe = File.createTempFile("mandelbrot-", null, directory);
      boolean executable = probe.setExecutable(true) && probe.canExecute();
      probe.delete();
      return !executable;
    } catch (IOException notWritable) {
      return false;
    }
  }
}
