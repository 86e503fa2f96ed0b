package mandelbrot.internal.compare.race;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import mandelbrot.Contract;
import mandelbrot.internal.compare.programs.CommandProgram;
import mandelbrot.internal.compare.programs.EntryFailure;
import mandelbrot.internal.compare.programs.ExecSyntax;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.jmh.JmhJob;
import mandelbrot.internal.compare.race.jmh.RenderBenchmark;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RaceTest {

  /** Each call as "name?" if its output was read, else as "name". */
  private final List<String> calls = new ArrayList<>();

  /** A program's name says how it behaves. Its wall time is the number of calls so far. */
  private Outcome fake(Launch launch, Supervisor.OutputReader reader) throws IOException {
    String name = launch.command().get(0);
    calls.add(name + (reader == null ? "" : "?"));
    int call = Collections.frequency(calls, name) + Collections.frequency(calls, name + "?");
    if (name.equals("interrupt") && call == 3) {
      throw new CancellationException();
    }
    if (name.equals("unlucky") && call == 3) {
      throw new IOException("no thread");
    }
    byte[] output = Contract.reference(13);
    if (name.equals("wrong")
        || (name.equals("once") && call > 1)
        || (name.equals("racy") && call == 3)) {
      output[20] ^= 0x10;
    }
    boolean badBuild = name.equals("bad-make");
    if (reader != null) {
      String log = "chatter\n".repeat(5000) + "no rule to make it\n";
      reader.read(new ByteArrayInputStream(badBuild ? log.getBytes(UTF_8) : output));
    }
    boolean crashes = badBuild || (name.equals("flaky") && call == 3);
    return new Outcome(Outcome.Ending.EXITED, crashes ? 7 : 0, "", new Usage(calls.size(), null));
  }

  private static Program program(String name, String build) {
    return new CommandProgram(name, name, build);
  }

  private Results race(Output output, String... names) throws IOException {
    return race(output, Stream.of(names).map(name -> program(name, null)).toList());
  }

  private Results race(Output output, List<Program> programs) throws IOException {
    Lineup lineup = new Lineup(programs, 13, Settings.using(Source.all()), Duration.ofSeconds(1));
    return race(this::fake, lineup, output, List.of());
  }

  private static Results race(
      Supervisor supervisor, Lineup lineup, Output output, List<Integer> verifyAt) {
    Rules rules =
        Rules.of(Conditions.now("", Mode.WHOLE_PROCESS, output, verifyAt), new Stop.AfterRounds(3));
    Verifier verifier = new Verifier(Digests.bundled(), Source.all());
    try (RaceRunner race = new RaceRunner(supervisor, verifier, rules, (done, doing) -> {})) {
      return Results.of(race.run(lineup));
    }
  }

  @Test
  void everyRunIsReadAndEntriesTakeTurns() throws IOException {
    Results results = race(Output.CHECK, "a", "b");
    assertThat(calls).containsExactly("a?", "b?", "b?", "a?", "a?", "b?", "b?", "a?");
    Timed a = results.timed().get(0);
    assertThat(a.times()).containsExactly(4.0, 5.0, 8.0);
    assertThat(a.firstSeconds()).isEqualTo(1.0);
    assertThat(a.digest()).isEqualTo("6d391f779a3662f7c28fa199e7bad56e");
    assertThat(a.entry().recipe().commandLine()).isEqualTo("a 13");
    assertThat(a.entry().jdk()).isNull();
  }

  @Test
  void discardedRunsLieBetweenTwoChecks() throws IOException {
    Results results = race(Output.DISCARD, "a", "once");
    assertThat(calls).filteredOn(c -> c.startsWith("a")).containsExactly("a?", "a", "a", "a", "a?");
    assertThat(results.conditions().output()).isEqualTo(Output.DISCARD);
    assertThat(results.timed()).extracting(t -> t.entry().name()).containsExactly("a");
    assertThat(results.failures().get(0).diagnosis().get(0)).contains("after the timed runs");
  }

  @Test
  void aWrongProgramIsNeverTimedAndTheOthersGoOn() throws IOException {
    Results results = race(Output.CHECK, "wrong", "a");
    assertThat(calls).containsOnlyOnce("wrong?");
    assertThat(results.failures()).extracting(Failed::status).containsExactly("wrong output");
    assertThat(results.timed()).extracting(t -> t.entry().name()).containsExactly("a");
  }

  @Test
  void oneBadRunTakesTheEntryOutWithItsNumberAndDiagnosis() throws IOException {
    Results results = race(Output.CHECK, "flaky", "racy");
    assertThat(results.timed()).isEmpty();
    assertThat(results.failures())
        .allMatch(failure -> failure.diagnosis().get(0).equals("It failed in timed run 2 of 3."))
        .extracting(Failed::status)
        .containsExactly("crashed", "wrong output");
    assertThat(String.join(" ", results.failures().get(1).diagnosis())).contains("pixel");
  }

  @Test
  void aRunThatWeCannotJudgeIsNeitherRepeatedNorBlamedOnTheProgram() throws IOException {
    Results results = race(Output.CHECK, "unlucky", "a");
    assertThat(Collections.frequency(calls, "unlucky?")).isEqualTo(3);
    assertThat(results.timed()).extracting(t -> t.entry().name()).containsExactly("a");
    assertThat(results.failures().get(0).diagnosis())
        .asString()
        .contains("the suite's", "no thread");
  }

  private static Lineup aAndB(Integer... sizes) {
    List<Program> programs = List.of(program("a", null), program("b", null));
    return new Lineup(programs, 13, Settings.using(Source.all()), Duration.ofSeconds(1)).at(sizes);
  }

  /** Runs programs whose output is the right picture, after that function has had its way. */
  private Supervisor writing(BiFunction<String, byte[], byte[]> spoil) {
    return (launch, reader) -> {
      calls.add(launch.commandLine());
      byte[] right = Contract.reference(Integer.parseInt(launch.command().get(1)));
      reader.read(new ByteArrayInputStream(spoil.apply(launch.commandLine(), right)));
      return new Outcome(Outcome.Ending.EXITED, 0, "", new Usage(1, null));
    };
  }

  @Test
  void anEntryThatIsWrongAtASizeToVerifyAtGetsNoTimeAtAny() {
    Supervisor shortAt13 =
        writing((run, file) -> run.equals("a 13") ? Arrays.copyOf(file, 20) : file);
    Results results = race(shortAt13, aAndB(8, 16), Output.CHECK, List.of(13));
    assertThat(results.timed()).map(t -> t.entry().name()).containsExactly("b (N=8)", "b (N=16)");
    assertThat(results.failures())
        .map(f -> f.diagnosis().get(0))
        .containsOnly("It failed the check at N=13.");
    assertThat(calls).containsOnlyOnce("a 13", "b 13");
  }

  @Test
  void aCauseThatAnotherSizeRefutesIsNotStated() {
    // Summed coordinates make the pixel c = -i white at N = 200, and would at N = 196 too.
    Supervisor onePixel =
        writing(
            (run, file) -> {
              if (run.equals("a 200")) {
                file[Pbm.header(200).length + 150 / 8] ^= (byte) Pbm.bit(150);
              }
              return file;
            });
    assertThat(race(onePixel, aAndB(200), Output.CHECK, List.of()).failures())
        .asString()
        .contains("summed");
    assertThat(race(onePixel, aAndB(196, 200), Output.CHECK, List.of()).failures())
        .asString()
        .contains("x=150, y=0")
        .doesNotContain("summed");
  }

  @Test
  void afterATimeoutOnlyThatEntrysLargerSizesAreSkipped() throws IOException {
    Supervisor slowAt13 =
        (launch, reader) -> {
          int size = Integer.parseInt(launch.command().get(1));
          calls.add(launch.commandLine());
          reader.read(new ByteArrayInputStream(Contract.reference(size)));
          return new Outcome(
              launch.commandLine().equals("a 13")
                  ? Outcome.Ending.TIMED_OUT
                  : Outcome.Ending.EXITED,
              0,
              "",
              new Usage(1, null));
        };
    Results results = race(slowAt13, aAndB(7, 13, 99), Output.CHECK, List.of());
    assertThat(results.failures())
        .extracting(f -> f.entry().name() + " " + f.status())
        .containsExactly("a (N=13) timed out", "a (N=99) skipped");
    assertThat(calls).contains("a 7", "b 99").doesNotContain("a 99");
  }

  @Test
  void anInterruptedRaceKeepsTheRunsThatWereChecked() throws IOException {
    Results results = race(Output.CHECK, "once", "a", "interrupt");
    assertThat(results.interrupted()).isTrue();
    assertThat(results.timed()).extracting(t -> t.runs().size()).containsExactly(2, 1);
    assertThat(results.failures()).extracting(f -> f.entry().name()).containsExactly("once");
  }

  @Test
  void anInterruptedRaceRanksNothingThatWasDiscarded() throws IOException {
    Results results = race(Output.DISCARD, "once", "interrupt");
    assertThat(results.timed()).isEmpty();
    assertThat(results.failures()).extracting(Failed::status).containsOnly("not checked");
  }

  @Test
  void aBuildRunsOnceAndItsFailureIsItsEntrysAlone() throws IOException {
    Results results =
        race(
            Output.CHECK,
            List.of(program("a", "make"), program("b", "make"), program("c", "bad-make c")));
    assertThat(calls).startsWith("make?", "bad-make?", "a?").doesNotContain("c?");
    assertThat(results.timed()).extracting(t -> t.entry().recipe().build()).containsOnly("make");
    Failed failure = results.failures().get(0);
    assertThat(failure.status()).isEqualTo("build failed");
    assertThat(failure.diagnosis()).hasSize(20).endsWith("no rule to make it");
    assertThat(failure.entry().recipe().build()).isEqualTo("bad-make c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"OMP_NUM_THREADS=1 ./a.out", "GOGC=no-such ./a {n}", "BIND=true a", "N_T=2 a | b"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "expects the quoting of sh")
  void aVariableTakenForANameIsExplained(String spec) throws IOException {
    Results results = race(Output.CHECK, List.of(ExecSyntax.parse(spec)));
    assertThat(results.failures().get(0).diagnosis().get(1))
        .endsWith("To set a variable, put a name in front: --exec 'mine=env " + spec + "'");
  }

  @Test
  void theJmhBenchmarkRefusesOutputWithAnotherDigest() {
    Program.Subject subject = new Program.Subject("certified", null, List.of());
    Settings settings = Settings.using(Source.all()).withThreads(3);
    JmhJob job = new JmhJob(subject, 13, settings, List.of("-Xa=\"b c\""), List.of(), "0", false);
    assertThat(JmhJob.in(job.environment()))
        .usingRecursiveComparison()
        .ignoringFields("settings.log")
        .isEqualTo(job);
    assertThat(
            catchThrowableOfType(EntryFailure.class, () -> new RenderBenchmark().open(job))
                .diagnosis())
        .asString()
        .contains("6d391f77");
  }
}
