package mandelbrot.internal.machine;

import java.io.File;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** How many cores' worth of time Linux allows this process, in a container or a systemd unit. */
final class CpuQuota {
  private CpuQuota() {}

  /** The least quota of its control group and those above it, in the file system at the root. */
  static OptionalDouble under(File root) {
    DoubleStream.Builder quotas = DoubleStream.builder();
    for (String line : Cpus.readOrEmpty(root.toPath(), "proc/self/cgroup").lines().toList()) {
      // NUMBER:CONTROLLERS:GROUP, where version 2 names no controllers.
      String[] fields = line.split(":", 3);
      if (fields.length < 3
          || !(fields[1].isEmpty() || List.of(fields[1].split(",", -1)).contains("cpu"))) {
        continue;
      }
      File mount = new File(root, fields[1].isEmpty() ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
      for (File group = new File(fields[2]); group != null; group = group.getParentFile()) {
        of(new File(mount, group.getPath())).ifPresent(quotas);
      }
    }
    return quotas.build().min();
  }

  private static OptionalDouble of(File group) {
    // Version 2 keeps "quota period" in one file, version 1 in two.
    String both =
        Cpus.readOrEmpty(group.toPath(), "cpu.max")
            + Cpus.readOrEmpty(group.toPath(), "cpu.cfs_quota_us")
            + Cpus.readOrEmpty(group.toPath(), "cpu.cfs_period_us");
    String[] words = both.strip().split("\\s+", -1);
    return words.length == 2 && words[0].matches("\\d+")
        ? OptionalDouble.of(Double.parseDouble(words[0]) / Double.parseDouble(words[1]))
        : OptionalDouble.empty();
  }
}
