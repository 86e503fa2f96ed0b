package mandelbrot.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mandelbrot.internal.process.Outcome.Ending;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a supervisor does on every system. */
@Timeout(20)
abstract class SupervisorContract {
  static final Duration LONG = Duration.ofMinutes(1);
  static final Duration SHORT = Duration.ofMillis(400);

  final ProcessSupervisor supervisor;
  final ByteArrayOutputStream output = new ByteArrayOutputStream();

  SupervisorContract(ProcessSupervisor supervisor) {
    this.supervisor = supervisor;
  }

  @AfterEach
  void closeLauncher() {
    supervisor.close();
  }

  static Launch direct(String... command) {
    return new Launch(List.of(command), Map.of(), LONG);
  }

  static Launch script(String script, Duration timeout) {
    return new Launch(List.of("sh", "-c", script), Map.of(), timeout);
  }

  Outcome run(Launch launch) throws IOException {
    return supervisor.run(launch, stdout -> stdout.transferTo(output));
  }

  List<Long> printedPids() {
    return Arrays.stream(output.toString(UTF_8).strip().split("\\s+")).map(Long::valueOf).toList();
  }

  /** A zombie has no command, and only its parent can remove it. */
  static void awaitDeath(long pid) throws InterruptedException {
    while (ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent()) {
      Thread.sleep(10);
    }
  }

  @Test
  void aSlowReaderGetsEveryByteInOrder(@TempDir Path directory) throws IOException {
    byte[] bytes = new byte[3_000_000];
    new Random(1).nextBytes(bytes);
    Path file = Files.write(directory.resolve("bytes"), bytes);
    Outcome outcome =
        supervisor.run(
            direct("cat", file.toString()),
            stdout -> {
              for (int b = stdout.read(); b >= 0; b = stdout.read()) {
                output.write(b);
              }
            });
    assertThat(outcome.succeeded()).isTrue();
    assertThat(Arrays.mismatch(output.toByteArray(), bytes)).isEqualTo(-1);
  }

  @Test
  void argumentsAndEnvironmentArriveUnchanged() throws IOException {
    List<String> command = List.of("sh", "-c", "printf '[%s]' \"$X\" \"$@\"", "sh", "a  '$b", "");
    run(new Launch(command, Map.of("X", "y z"), LONG));
    assertThat(output.toString(UTF_8)).isEqualTo("[y z][a  '$b][]");
  }

  @Test
  void inputIsEmpty() throws IOException {
    assertThat(run(direct("cat")).succeeded()).isTrue();
    assertThat(output.size()).isZero();
  }

  @Test
  void outputIsDiscardedWithoutAReader() throws IOException {
    assertThat(supervisor.run(direct("head", "-c", "1000000", "/dev/zero"), null).succeeded())
        .isTrue();
  }

  @Test
  void wallTimeCoversTheProgram() throws IOException {
    assertThat(run(direct("sleep", "0.1")).usage().wallSeconds()).isBetween(0.1, 20.0);
  }

  @Test
  void aCrashKeepsItsStatusAndTheEndOfStderr() throws IOException {
    Outcome outcome = run(script("seq 100000 >&2; echo oops >&2; exit 3", LONG));
    assertThat(outcome.ending()).isEqualTo(Ending.EXITED);
    assertThat(outcome.status()).isEqualTo(3);
    assertThat(outcome.stderrTail())
        .startsWith("[...]")
        .hasSizeBetween(256 << 10, 512 << 10)
        .endsWith("99999\n100000\noops\n");
  }

  @Test
  void aProgramThatCannotStartSaysWhy(@TempDir Path directory) throws IOException {
    Path text = Files.writeString(directory.resolve("text"), "");
    assertThat(run(direct("no-such-program")).summary()).isEqualTo("not found");
    assertThat(run(direct(directory + "/missing")).summary()).isEqualTo("not found");
    assertThat(run(direct(text.toString())).summary()).isEqualTo("not executable");
    assertThat(run(direct(directory.toString())).ending()).isEqualTo(Ending.NOT_STARTED);
  }

  @Test
  void aTimeoutUnblocksTheReaderAndKillsTheTree() throws Exception {
    Outcome outcome = run(script("trap '' TERM; sleep 60 & echo $$ $!; wait", SHORT));
    assertThat(outcome.ending()).isEqualTo(Ending.TIMED_OUT);
    assertThat(printedPids()).hasSize(2);
    for (long pid : printedPids()) {
      awaitDeath(pid);
    }
  }

  @Test
  void aTimeoutEndsEndlessOutput() throws IOException {
    Outcome outcome =
        supervisor.run(script("yes", SHORT), in -> in.transferTo(OutputStream.nullOutputStream()));
    assertThat(outcome.ending()).isEqualTo(Ending.TIMED_OUT);
  }

  @Test
  void aTimeoutMayComeBeforeTheProgramHasBegun() throws IOException {
    assertThat(run(script("exec sleep 60", Duration.ZERO)).ending()).isEqualTo(Ending.TIMED_OUT);
  }

  @Test
  void aFloodOfStderrStopsTheProgram() throws IOException {
    assertThat(run(script("yes >&2", LONG)).ending()).isEqualTo(Ending.FLOODED_STDERR);
  }

  @Test
  void aReaderThatLeavesStopsTheProgram() throws IOException {
    assertThat(supervisor.run(direct("yes"), InputStream::read).ending())
        .isEqualTo(Ending.STOPPED_BY_READER);
  }

  @Test
  void aReaderThatThrowsStopsTheProgram() throws InterruptedException {
    Supervisor.OutputReader failing =
        stdout -> {
          output.write(stdout.readNBytes(12));
          throw new IOException("disk full");
        };
    assertThatIOException()
        .isThrownBy(() -> supervisor.run(script("printf %12s $$; exec sleep 60", LONG), failing))
        .withMessage("disk full");
    awaitDeath(printedPids().get(0));
  }

  @Test
  void aBackgroundProcessThatHoldsThePipesDoesNotHangTheRun() throws IOException {
    Outcome outcome = run(script("sleep 60 & echo $!; sleep 0.1", LONG));
    ProcessHandle.of(printedPids().get(0)).ifPresent(ProcessHandle::destroyForcibly);
    assertThat(outcome.succeeded()).isTrue();
  }

  @Test
  void aClosedLauncherRunsNothing() {
    supervisor.close();
    assertThatIllegalStateException().isThrownBy(() -> run(direct("true")));
  }
}
