package mandelbrot.internal.render.variant.cuda;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.UnavailableException;
import org.jspecify.annotations.Nullable;

/**
 * Finds a driver library that works. A stub, a broken file or a library of the wrong version is
 * passed over, so that it cannot hide a good one; if none is good, the error tells of them all.
 */
record DriverSearch(String name, List<String> directories, Loader loader) {
  /** Turns a library's path, or a bare name for the system to look up, into a driver. */
  interface Loader {
    /**
     * Throws a {@link LinkageError} if there is no such library or it lacks a function, and an
     * {@link IOException} if no library at all can be loaded.
     */
    Driver load(String library) throws IOException;
  }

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

  static DriverSearch ofThisMachine() {
    if (System.getProperty("os.name", "").startsWith("Windows")) {
      return new DriverSearch("nvcuda.dll", List.of(), new JnaLoader());
    }
    return new DriverSearch(
        "libcuda.so.1", directories(System.getenv("LD_LIBRARY_PATH")), new JnaLoader());
  }

  static List<String> directories(@Nullable String libraryPath) {
    List<String> named = libraryPath == null ? List.of() : List.of(libraryPath.split(":", -1));
    Set<String> directories = new LinkedHashSet<>(named);
    directories.addAll(USUAL_DIRECTORIES);
    directories.remove("");
    return List.copyOf(directories);
  }

  Installation find(Log log) throws UnavailableException {
    StringJoiner findings = new StringJoiner("; ");
    String remedy =
        "Install the NVIDIA driver for CUDA 11 or later; start a container with --gpus all";
    for (String candidate : candidates()) {
      String finding;
      try {
        Installation installation = Installation.start(loader.load(candidate), candidate);
        if (installation.version() >= OLDEST_VERSION) {
          log.stage("started the driver " + installation.label());
          return installation;
        }
        finding = installation.label() + " is too old";
      } catch (LinkageError e) {
        // JNA's first line only repeats the name, and the second has the system's reason.
        String[] lines = String.valueOf(e.getMessage()).split("\n", -1);
        finding = lines[Math.min(1, lines.length - 1)].strip();
      } catch (DriverException e) {
        if (e.code == DriverException.NO_DEVICE) {
          // The library is sound, and another would see no more.
          throw e.whileOpening(candidate);
        }
        finding = candidate + ": " + e.getMessage();
        remedy = e.remedy();
      } catch (IOException e) {
        throw new UnavailableException(String.valueOf(e.getMessage()), "Or use a CPU variant");
      }
      log.stage("passed over " + finding);
      findings.add(finding);
    }
    List<String> places = new ArrayList<>(directories);
    places.add(0, "the system's library path");
    throw new UnavailableException(
        "no usable NVIDIA driver",
        "looked in " + String.join(", ", places) + " (" + findings + ")",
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
}
