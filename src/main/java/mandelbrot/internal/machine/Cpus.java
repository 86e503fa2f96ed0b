package mandelbrot.internal.machine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The CPUs that Linux lets this process use, as told by the file system at a root. */
public record Cpus(Path root) {
  /** This machine's. */
  public static final Cpus HERE = new Cpus(Path.of("/"));

  /** The numbers of the allowed CPUs; empty on a system other than Linux. */
  public List<Integer> allowed() {
    return numbers(Host.field(read("proc/self/status"), "Cpus_allowed_list"));
  }

  /** The allowed CPUs, with one from each physical core before any of their SMT siblings. */
  public List<Integer> physicalCoresFirst() {
    List<Integer> allowed = allowed();
    Map<Integer, Long> earlierSiblings = new HashMap<>();
    for (int cpu : allowed) {
      List<Integer> siblings =
          numbers(read("sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list"));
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
    for (String line : read("proc/stat").lines().toList()) {
      String[] words = line.split(" +", -1);
      // In user code, in niced user code, and in the system.
      ticks += names.contains(words[0]) ? sum(words, 1, 4) : 0;
    }
    String own = read("proc/self/stat");
    // Our user and system time, and our children's. Linux counts in hundredths of a second.
    return own.isEmpty()
        ? 0
        : (ticks - sum(own.substring(own.lastIndexOf(')')).split(" ", -1), 12, 16)) / 100.0;
  }

  /** How many cores' worth of time a container or a systemd unit allows, if there is a limit. */
  public OptionalDouble quota() {
    DoubleStream.Builder quotas = DoubleStream.builder();
    for (String line : read("proc/self/cgroup").lines().toList()) {
      // NUMBER:CONTROLLERS:GROUP, where version 2 names no controllers.
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && fields[1].matches("|(.*,)?cpu(,.*)?")) {
        String mount = fields[1].isEmpty() ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu";
        // The groups above ours limit it too.
        for (File group = new File(fields[2]); group != null; group = group.getParentFile()) {
          quotaOf(mount + group).ifPresent(quotas);
        }
      }
    }
    return quotas.build().min();
  }

  private OptionalDouble quotaOf(String group) {
    // Version 2 keeps "quota period" in one file, version 1 in two.
    String both =
        read(group + "/cpu.max")
            + read(group + "/cpu.cfs_quota_us")
            + read(group + "/cpu.cfs_period_us");
    String[] words = both.strip().split("\\s+", -1);
    return words.length == 2 && words[0].matches("\\d+")
        ? OptionalDouble.of(Double.parseDouble(words[0]) / Double.parseDouble(words[1]))
        : OptionalDouble.empty();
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
  private String read(String name) {
    try {
      return Files.readString(root.resolve(name), ISO_8859_1);
    } catch (IOException | InvalidPathException notOnThisSystem) {
      return "";
    }
  }
}
