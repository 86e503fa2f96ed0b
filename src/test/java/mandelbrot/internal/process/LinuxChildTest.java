package mandelbrot.internal.process;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.process.Outcome.Ending;
import mandelbrot.internal.process.Usage.Resources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "needs Linux's calls")
class LinuxChildTest extends SupervisorContract {
  LinuxChildTest() {
    super(new ProcessSupervisor(Duration.ZERO));
  }

  private Resources resources(Launch launch) throws IOException {
    return requireNonNull(supervisor.run(launch, null).usage().resources());
  }

  @Test
  void peakMemoryIsNeitherTheJvmsNorAnEarlierProgramsFigure() throws IOException {
    assertThat(resources(direct("dd", "if=/dev/zero", "bs=64M", "count=1")).peakRssBytes())
        .isBetween(64L << 20, 80L << 20);
    assertThat(resources(direct("true")).peakRssBytes()).isBetween(100L << 10, 10L << 20);
  }

  @Test
  void processorTimeCountsWorkAndNotSleep() throws IOException {
    Resources busy = resources(script("i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done", LONG));
    Resources idle = resources(direct("sleep", "0.2"));
    assertThat(busy.userSeconds()).isGreaterThan(idle.userSeconds() + idle.systemSeconds());
  }

  @Test
  void aProgramIgnoresOnlyTheSignalsThatAnyChildWould() throws IOException {
    List<String> mask = List.of("grep", "SigIgn", "/proc/self/status");
    try (InputStream plain = new ProcessBuilder(mask).start().getInputStream()) {
      byte[] expected = plain.readAllBytes();
      run(new Launch(mask, Map.of(), LONG));
      assertThat(output.toByteArray()).isNotEmpty().isEqualTo(expected);
    }
  }

  @Test
  void noRoomForAThreadIsAnErrorAndNoHang() {
    Child.Starter atLimit =
        (launch, stdout) -> {
          throw new OutOfMemoryError("unable to create native thread");
        };
    try (ProcessSupervisor limited = new ProcessSupervisor(Duration.ZERO, atLimit)) {
      assertThatIOException()
          .isThrownBy(() -> limited.run(direct("true"), null))
          .withMessageContaining("ulimit -u");
    }
  }

  @Test
  void aSignalIsToldFromAnExitStatus() throws IOException {
    assertThat(run(script("kill -KILL $$", LONG)))
        .extracting(Outcome::ending, Outcome::status, Outcome::stderrTail)
        .containsExactly(Ending.KILLED, 9, "");
    assertThat(run(script("exit 137", LONG)))
        .extracting(Outcome::ending, Outcome::status)
        .containsExactly(Ending.EXITED, 137);
  }

  @Test
  void orphansAndDaemonsAreKilledAndReapedAfterSuccess() throws IOException {
    List<ProcessHandle> before = ProcessHandle.current().children().toList();
    String daemon = "setsid sh -c 'sleep 60 >&- & echo $$ $!; exec >&-; wait' &";
    Outcome outcome = run(script("(sleep 60 & echo $!); echo $(" + daemon + ")", LONG));
    assertThat(outcome.succeeded()).isTrue();
    assertThat(printedPids()).hasSize(3).allMatch(pid -> ProcessHandle.of(pid).isEmpty());
    assertThat(ProcessHandle.current().children().toList()).isSubsetOf(before);
  }

  @Test
  void aDaemonIsKilledAfterATimeout() throws IOException {
    run(script("(setsid sleep 60 & echo $!); sleep 60", SHORT));
    assertThat(printedPids()).hasSize(1).allMatch(pid -> ProcessHandle.of(pid).isEmpty());
  }

  @Test
  void earlierChildrenOfTheJvmAreLeftAlone() throws Exception {
    Process earlier = new ProcessBuilder("cat").start();
    run(script("sleep 60 &", LONG));
    earlier.getOutputStream().close();
    assertThat(earlier.waitFor()).isZero();
  }
}
