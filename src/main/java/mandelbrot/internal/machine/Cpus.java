package mandelbrot.internal.machine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The CPUs that Linux lets this process use, as told by the file system at a root. */
public record Cpus(Path root) {
  /** This machine's. */
  public static final Cpus HERE = new Cpus(Path.of("/"));

  /** The numbers of the allowed CPUs; empty on a system other than Linux. */
  public List<Integer> allowed() {
    return readOrEmpty(root, "proc/self/status")
        .lines()
        .filter(line -> line.startsWith("Cpus_allowed_list:"))
        .flatMap(line -> numbers(line.substring(line.indexOf(':') + 1)).stream())
        .toList();
  }

  /** The allowed CPUs, with one from each physical core before any of their SMT siblings. */
  public List<Integer> physicalCoresFirst() {
    List<Integer> allowed = allowed();
    Map<Integer, Long> earlierSiblings = new HashMap<>();
    for (int cpu : allowed) {
      List<Integer> siblings =
          numbers(
              readOrEmpty(
                  root, "sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list"));
      earlierSiblings.put(
          cpu, siblings.stream().filter(other -> other < cpu && allowed.contains(other)).count());
    }
    return allowed.stream().sorted(Comparator.comparing(earlierSiblings::get)).toList();
  }

  /**
   * The seconds that the allowed CPUs have spent on other processes than this one and its finished
   * children.
   */
  public double secondsSpentOnOthers() {
    List<String> names = allowed().stream().map(cpu -> "cpu" + cpu).toList();
    long ticks = 0;
    for (String line : readOrEmpty(root, "proc/stat").lines().toList()) {
      String[] words = line.split(" +", -1);
      // In user code, in niced user code, and in the system.
      ticks += names.contains(words[0]) ? sum(words, 1, 4) : 0;
    }
    String own = readOrEmpty(root, "proc/self/stat");
    // Our user and system time, and our children's. Linux counts in hundredths of a second.
    return own.isEmpty()
        ? 0
        : (ticks - sum(own.substring(own.lastIndexOf(')')).split(" ", -1), 12, 16)) / 100.0;
  }

  private static long sum(String[] words, int from, int to) {
    return Arrays.stream(words, from, to).mapToLong(Long::parseLong).sum();
  }

  /** Reads a list such as "0-3,8". */
  private static List<Integer> numbers(String list) {
    return Stream.of(list.strip().split(",", -1))
        .filter(range -> !range.isEmpty())
        .map(range -> range.split("-", -1))
        .flatMap(
            ends ->
                IntStream.rangeClosed(
                        Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                    .boxed())
        .toList();
  }

  /** The text of a file under /proc or /sys; empty if this system lacks it. */
  static String readOrEmpty(Path directory, String name) {
    try {
      return Files.readString(directory.resolve(name), ISO_8859_1);
    } catch (IOException notOnThisSystem) {
      return "";
    }
  }
}
