package mandelbrot.internal.render.variant.cuda;

import static mandelbrot.internal.render.variant.cuda.DriverException.check;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import org.jspecify.annotations.Nullable;

/**
 * Finds a driver library that works. A stub, a broken file or a library of the wrong version is
 * passed over, so that it cannot hide a good one; if none is good, the error tells of them all.
 */
final class DriverSearch {
  private static final int OLDEST_VERSION = 11_000;

  /** Where drivers sit that the system's loader may not know of, or may rank below a bad one. */
  private static final List<String> USUAL_DIRECTORIES =
      List.of(
          "/usr/lib/wsl/lib",
          "/usr/local/nvidia/lib64",
          "/run/opengl-driver/lib",
          "/usr/lib/x86_64-linux-gnu",
          "/usr/lib/aarch64-linux-gnu",
          "/usr/lib64",
          "/usr/lib");

  private final String name;
  private final List<String> directories;
  private final Loader loader;
  private final Set<String> rejected = new LinkedHashSet<>();
  private String remedy = "Install the NVIDIA driver; start a container with --gpus all";

  DriverSearch(String name, List<String> directories, Loader loader) {
    this.name = name;
    this.directories = directories;
    this.loader = loader;
  }

  static DriverSearch ofThisMachine() {
    if (System.getProperty("os.name", "").startsWith("Windows")) {
      return new DriverSearch("nvcuda.dll", List.of(), new JnaLoader());
    }
    return new DriverSearch(
        "libcuda.so.1", directories(System.getenv("LD_LIBRARY_PATH")), new JnaLoader());
  }

  static List<String> directories(@Nullable String libraryPath) {
    Set<String> directories = new LinkedHashSet<>();
    if (libraryPath != null) {
      directories.addAll(List.of(libraryPath.split(":", -1)));
      directories.remove("");
    }
    directories.addAll(USUAL_DIRECTORIES);
    return List.copyOf(directories);
  }

  Installation find(Log log) throws UnavailableException {
    for (String candidate : candidates()) {
      Installation installation = attempt(candidate, log);
      if (installation != null) {
        for (String finding : rejected) {
          log.stage("passed over " + finding);
        }
        log.stage("started the driver " + installation.label());
        return installation;
      }
    }
    List<String> places = new ArrayList<>(directories);
    places.add(0, "the system's library path");
    throw new UnavailableException(
        "no usable NVIDIA driver: looked for "
            + name
            + " in "
            + String.join(", ", places)
            + "; found "
            + (rejected.isEmpty() ? "nothing" : String.join("; and ", rejected)),
        remedy);
  }

  /** First the system's own choice, which is what every other CUDA program gets. */
  private List<String> candidates() {
    List<String> candidates = new ArrayList<>(List.of(name));
    for (String directory : directories) {
      File file = new File(directory, name);
      if (!file.exists()) {
        // The toolkit's stub has this name, and some containers have only this link.
        file = new File(directory, "libcuda.so");
      }
      if (file.exists()) {
        candidates.add(file.getAbsolutePath());
      }
    }
    return candidates;
  }

  private @Nullable Installation attempt(String candidate, Log log) throws UnavailableException {
    Loader.Loaded loaded;
    try {
      loaded = loader.load(candidate);
    } catch (LinkageError e) {
      noteUnloadable(candidate, e);
      return null;
    }
    log.stage("loaded " + loaded.path());
    Driver driver = loaded.driver();
    int[] version = new int[1];
    try {
      check(driver, "cuInit", driver.cuInit(0));
      check(driver, "cuDriverGetVersion", driver.cuDriverGetVersion(version));
    } catch (DriverException e) {
      if (e.code() == DriverException.NO_DEVICE) {
        // The library is sound, and another would see no more.
        throw e.whileOpening(loaded.path());
      }
      rejected.add(loaded.path() + ", where " + e.getMessage());
      remedy = e.remedy();
      return null;
    }
    Installation installation = new Installation(driver, loaded.path(), version[0]);
    if (version[0] >= OLDEST_VERSION) {
      return installation;
    }
    rejected.add(installation.label() + ", which is too old");
    remedy = "Install an NVIDIA driver for CUDA 11 or later";
    return null;
  }

  private void noteUnloadable(String candidate, LinkageError e) throws UnavailableException {
    // JNA's first line only repeats the name, and the second has the loader's reason.
    String[] lines = String.valueOf(e.getMessage()).split("\n", -1);
    String reason = lines[Math.min(1, lines.length - 1)].strip();
    boolean aboutTheDriver = lines[0].contains(candidate) || lines[0].contains("function");
    if (!aboutTheDriver) {
      throw new UnavailableException(
          "JNA, which calls the NVIDIA driver, could not start: " + lines[0],
          "Give Java -Djna.tmpdir=DIR, with a directory that it may write to and execute from");
    }
    // In the words of Linux, macOS and Windows.
    boolean absent = reason.matches("(?i).*(no such file|image not found|could not be found).*");
    if (!candidate.equals(name) || !absent) {
      rejected.add(candidate + ", which cannot be used (" + reason + ")");
      remedy = "Install a whole NVIDIA driver for CUDA 11 or later, and remove stale copies";
    }
  }
}
