package mandelbrot.internal.machine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.StringJoiner;

/** Describes this computer from a few small files. It loads no driver, since a render waits. */
public final class Host {
  private static final String NVIDIA = "/proc/driver/nvidia";

  private Host() {}

  /** This computer, this JDK and this build. */
  public static Machine describe() {
    return new Machine(
        cpu(),
        Runtime.getRuntime().availableProcessors(),
        property("os.name") + " " + property("os.version") + " " + property("os.arch"),
        property("java.vendor") + " " + property("java.runtime.version"),
        gpu(),
        Build.identity());
  }

  /** Whether an NVIDIA driver seems to be installed: natively, under WSL2, or on Windows. */
  public static boolean mayHaveGpu() {
    return new File("/dev/nvidiactl").exists()
        || new File("/usr/lib/wsl/lib/libcuda.so.1").exists()
        || new File(System.getenv("SystemRoot") + "/System32/nvcuda.dll").exists();
  }

  /** Where the user's caches belong, whether or not it exists. */
  public static File cacheDirectory() {
    String cache = System.getenv("XDG_CACHE_HOME");
    if (cache != null && new File(cache).isAbsolute()) {
      return new File(cache);
    }
    String home = System.getenv("HOME");
    return new File(home == null || home.isEmpty() ? property("user.home") : home, ".cache");
  }

  private static String cpu() {
    String info = head("/proc/cpuinfo");
    String name = field(info, "model name");
    if (!name.isEmpty()) {
      // Virtual machines often give one name to several generations.
      String family = field(info, "cpu family");
      return name + " (family " + family + ", model " + field(info, "model") + ")";
    }
    String part = field(info, "CPU part");
    if (!part.isEmpty()) {
      return "Arm " + field(info, "CPU implementer") + " part " + part;
    }
    if (property("os.name").startsWith("Mac")) {
      return macCpu();
    }
    String windows = System.getenv("PROCESSOR_IDENTIFIER");
    return windows != null ? windows : property("os.arch");
  }

  /** Such as "Apple M2". macOS has it in no file. */
  private static String macCpu() {
    ProcessBuilder sysctl =
        new ProcessBuilder("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string");
    try (InputStream said = sysctl.start().getInputStream()) {
      String name = new String(said.readAllBytes(), ISO_8859_1).strip();
      return name.isEmpty() ? property("os.arch") : name;
    } catch (IOException e) {
      return property("os.arch");
    }
  }

  private static String gpu() {
    if (!mayHaveGpu()) {
      return "none";
    }
    StringJoiner description = new StringJoiner(", ").setEmptyValue("NVIDIA");
    String[] cards = new File(NVIDIA, "gpus").list();
    if (cards != null) {
      Arrays.sort(cards);
      for (String card : cards) {
        description.add(field(head(NVIDIA + "/gpus/" + card + "/information"), "Model"));
      }
    }
    for (String word : field(head(NVIDIA + "/version"), "NVRM version").split(" ", -1)) {
      if (word.indexOf('.') > 0 && Character.isDigit(word.charAt(0))) {
        description.add("driver " + word);
        break;
      }
    }
    String visible = System.getenv("CUDA_VISIBLE_DEVICES");
    if (visible != null) {
      description.add("CUDA_VISIBLE_DEVICES=" + visible);
    }
    return description.toString().strip();
  }

  /** The value in the first "key : value" line with that key, or "". */
  static String field(String text, String key) {
    for (String line : text.split("\n", -1)) {
      int colon = line.indexOf(':');
      if (colon > 0 && line.substring(0, colon).strip().equals(key)) {
        return line.substring(colon + 1).strip();
      }
    }
    return "";
  }

  private static String head(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readNBytes(512), ISO_8859_1);
    } catch (IOException notOnThisSystem) {
      return "";
    }
  }

  private static String property(String name) {
    return System.getProperty(name, "unknown");
  }
}
