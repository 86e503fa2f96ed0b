package mandelbrot.internal.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CpusTest {
  @TempDir Path root;

  private void write(String file, String line) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), line + "\n");
  }

  @Test
  void theTightestQuotaAboveASystemdUnitCounts() throws IOException {
    assertThat(new Cpus(root).quota()).isEmpty();
    write("proc/self/cgroup", "0::/user.slice/a.slice/b.scope");
    write("sys/fs/cgroup/user.slice/a.slice/b.scope/cpu.max", "max 100000");
    assertThat(new Cpus(root).quota()).isEmpty();
    write("sys/fs/cgroup/user.slice/a.slice/cpu.max", "300000 100000");
    write("sys/fs/cgroup/user.slice/cpu.max", "150000 100000");
    assertThat(new Cpus(root).quota()).hasValue(1.5);
  }

  @Test
  void aContainerUnderVersion1SeesItsGroupAsTheTop() throws IOException {
    write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc");
    write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000");
    write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
    assertThat(new Cpus(root).quota()).hasValue(0.5);
  }
}
