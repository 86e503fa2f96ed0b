package mandelbrot.internal.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import mandelbrot.Contract;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Program;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.variant.Registry;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.junit.jupiter.api.Test;

class RaceTest {
  private static final Machine MACHINE = new Machine("cpu", 2, "os", "jdk", "none", "build");

  /** Each call as "name?" for a verification or "name" for a timed run. */
  private final List<String> calls = new ArrayList<>();

  /** A program's name says how it behaves. */
  private Outcome fake(Launch launch, Supervisor.OutputReader reader) throws IOException {
    String name = launch.command().get(0);
    calls.add(name + (reader == null ? "" : "?"));
    if (name.equals("interrupt") && Collections.frequency(calls, name) == 2) {
      throw new CancellationException();
    }
    if (reader != null) {
      byte[] picture = Contract.reference(13);
      if (name.equals("wrong") || (name.equals("once") && calls.contains("once"))) {
        picture[20] ^= 0x10;
      }
      reader.read(new ByteArrayInputStream(picture));
    }
    boolean crashes = name.equals("flaky") && Collections.frequency(calls, name) == 2;
    return new Outcome(Outcome.Ending.EXITED, crashes ? 7 : 0, "", new Usage(calls.size(), null));
  }

  private Results race(String... names) throws IOException {
    Lineup lineup =
        new Lineup(
            List.of(13),
            List.of(1),
            List.of(),
            Settings.defaults(),
            List.of(),
            Duration.ofSeconds(1));
    return new Race(
            this::fake, new Verifier(Digests.bundled(), Source.all()), MACHINE, (done, doing) -> {})
        .run(
            lineup.of(List.of(), Stream.of(names).map(n -> Program.parse(n + "=" + n)).toList()),
            Results.Mode.WHOLE_PROCESS,
            3);
  }

  @Test
  void verifiesAllThenTimesInRotatingRoundsThenVerifiesAgain() throws IOException {
    Results results = race("a", "b");
    assertThat(calls).containsExactly("a?", "b?", "b", "a", "a", "b", "b", "a", "a?", "b?");
    assertThat(results.timed().get(0).times().seconds()).containsExactly(4.0, 5.0, 8.0);
    assertThat(results.timed().get(0).digest()).isEqualTo("6d391f779a3662f7c28fa199e7bad56e");
  }

  @Test
  void aWrongProgramIsNeverTimedAndTheOthersGoOn() throws IOException {
    Results results = race("wrong", "a");
    assertThat(calls).doesNotContain("wrong");
    assertThat(results.failures()).extracting(Failure::status).containsExactly("wrong output");
    assertThat(results.timed()).extracting(t -> t.entry().name()).containsExactly("a");
  }

  @Test
  void aProgramThatFailsLaterLosesAllItsTimes() throws IOException {
    Results results = race("flaky", "once");
    assertThat(results.timed()).isEmpty();
    assertThat(results.failures())
        .extracting(Failure::status)
        .containsExactly("crashed", "wrong output");
  }

  @Test
  void anInterruptedRaceKeepsTheRunsThatFinished() throws IOException {
    Results results = race("a", "interrupt");
    assertThat(results.interrupted()).isTrue();
    assertThat(results.timed()).extracting(t -> t.runs().size()).containsExactly(2, 1);
  }

  @Test
  void aSweepNamesWhatItVariesAndRunsUnthreadedVariantsOnce() {
    List<Jdk> jdks = List.of(new Jdk(Path.of("a"), "17"), new Jdk(Path.of("b"), "25"));
    Lineup lineup =
        new Lineup(List.of(8), List.of(1, 2), jdks, Settings.defaults(), List.of(), Duration.ZERO);
    List<Contender> contenders =
        lineup.of(List.of(Registry.SINGLE_THREADED, Registry.VECTOR), List.of());
    assertThat(contenders)
        .extracting(c -> c.entry().name())
        .hasSize(6)
        .contains(
            "single-threaded (JDK 25)", "vector (1 thread, JDK 17)", "vector (2 threads, JDK 25)");
    assertThat(contenders.get(5).launch().command()).contains("--threads=2");
    assertThat(contenders.get(5).launch().environment()).containsEntry("JAVA_HOME", "b");
  }

  @Test
  void theJmhBenchmarkRefusesOutputWithAnotherDigest() {
    RenderBenchmark benchmark = new RenderBenchmark();
    benchmark.variant = "certified";
    benchmark.size = 13;
    benchmark.threads = 1;
    benchmark.digest = "0".repeat(32);
    assertThatThrownBy(benchmark::open).hasMessageContaining(RenderBenchmark.WRONG_OUTPUT);
  }
}
