package mandelbrot.internal.compare.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.machine.Cpus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On an invented Linux with four CPUs on two cores, of which we may use three. */
class OtherLoadTest {
  @TempDir Path root;

  @BeforeEach
  void invent() throws IOException {
    write("proc/self/status", "Name:\tjava\nCpus_allowed_list:\t0-2\n");
    for (int cpu = 0; cpu < 4; cpu++) {
      write(
          "sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list",
          cpu < 2 ? "0-1\n" : "2,3\n");
    }
    spend(0, 0, 0);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }

  /** In ticks: all that CPU 0 did, how much of it was for our children, and all that CPU 3 did. */
  private void spend(int all, int ours, int elsewhere) throws IOException {
    write(
        "proc/stat",
        "cpu  9 9 9 9\ncpu0 " + all + " 0 0 500\ncpu3 " + elsewhere + " 0 0 500\nintr 1\n");
    write("proc/self/stat", "7 (a b) S 1 1 1 0 -1 0 0 0 0 0 0 0 " + ours + " 0 20 0\n");
  }

  @Test
  void distinctCoresComeBeforeSiblings() {
    assertThat(new Cpus(root).physicalCoresFirst()).containsExactly(0, 2, 1);
  }

  @Test
  void onlyOtherProcessesOnOurCpusMakeTheMachineBusy() throws IOException {
    assertThat(loadWhileSpending(1000, 950, 1000)).isEmpty();
    assertThat(loadWhileSpending(1000, 100, 0)).contains(Warning.Kind.BUSY.of(30));
  }

  /** Within ten seconds. */
  private Optional<Warning> loadWhileSpending(int all, int ours, int elsewhere) throws IOException {
    spend(0, 0, 0);
    DoubleSupplier clock = DoubleStream.of(0, 10).iterator()::nextDouble;
    LoadMeter meter = new LoadMeter(new Cpus(root), clock);
    spend(all, ours, elsewhere);
    return meter.warning();
  }
}
