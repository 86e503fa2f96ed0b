package mandelbrot.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Sends signals to a second JVM that is running a program. */
@Timeout(30)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs signals")
class ShutdownTest {
  private static final String TREE = "sleep 60 & echo $!; wait";

  private final List<Process> jvms = new ArrayList<>();

  /** Runs a script twice, and takes its time to report. */
  static final class Caller {
    public static void main(String[] args) throws Exception {
      try (ProcessSupervisor supervisor = new ProcessSupervisor(Duration.parse(args[0]))) {
        for (int i = 0; i < 2; i++) {
          try {
            Launch launch = SupervisorContract.script(args[2], SupervisorContract.LONG);
            System.out.println(supervisor.run(launch, in -> in.transferTo(System.out)).summary());
          } catch (CancellationException e) {
            System.out.println("cancelled");
          }
        }
        Thread.sleep(Duration.parse(args[1]).toMillis());
        System.out.println("reported");
      }
    }
  }

  private Process start(String grace, String reportTime, String script, String... jvmOptions)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(List.of(jvmOptions));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Caller.class.getName()));
    command.addAll(List.of(grace, reportTime, script));
    Process jvm = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    jvms.add(jvm);
    return jvm;
  }

  @AfterEach
  void endJvms() {
    jvms.forEach(Process::destroyForcibly);
  }

  private static void assertCancelsAndReports(Process jvm) throws Exception {
    BufferedReader lines = jvm.inputReader(UTF_8);
    long pid = Long.parseLong(lines.readLine());
    jvm.toHandle().destroy();
    assertThat(lines.lines()).containsExactly("cancelled", "cancelled", "reported");
    assertThat(jvm.waitFor()).isEqualTo(143);
    SupervisorContract.awaitDeath(pid);
  }

  @Test
  void aSignalKillsTheTreeAndLeavesTimeToReport() throws Exception {
    assertCancelsAndReports(start("PT1M", "PT0.2S", TREE));
  }

  @Test
  void soItDoesWhenJnaCannotLoad() throws Exception {
    assertCancelsAndReports(
        start("PT1M", "PT0.2S", TREE, "-Djna.nosys=true", "-Djna.noclasspath=true"));
  }

  @Test
  void aProgramThatGetsTheSignalFirstIsNotReportedAsCrashed() throws Exception {
    Process jvm = start("PT1M", "PT0S", "echo $$; exec sleep 60");
    BufferedReader lines = jvm.inputReader(UTF_8);
    long pid = Long.parseLong(lines.readLine());
    ProcessHandle.of(pid).orElseThrow().destroy();
    SupervisorContract.awaitDeath(pid);
    jvm.toHandle().destroy();
    assertThat(lines.lines()).containsExactly("cancelled", "cancelled", "reported");
  }

  @Test
  void aCallerThatNeverClosesHoldsTheJvmOnlyForTheGrace() throws Exception {
    Process jvm = start("PT0S", "PT1M", TREE);
    long pid = Long.parseLong(jvm.inputReader(UTF_8).readLine());
    jvm.toHandle().destroy();
    assertThat(jvm.waitFor()).isEqualTo(143);
    SupervisorContract.awaitDeath(pid);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's calls")
  void theProgramDoesNotOutliveAJvmThatIsKilledOutright() throws Exception {
    Process jvm = start("PT0S", "PT0S", "echo $$; exec sleep 60");
    long pid = Long.parseLong(jvm.inputReader(UTF_8).readLine());
    jvm.toHandle().destroyForcibly();
    assertThat(jvm.waitFor()).isEqualTo(137);
    SupervisorContract.awaitDeath(pid);
  }
}
