package mandelbrot.internal.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.cli.options.FileRoles;
import mandelbrot.internal.cli.options.UsageException;
import mandelbrot.internal.cli.terminal.ExitCode;
import mandelbrot.internal.cli.terminal.Terminal;
import mandelbrot.internal.compare.report.files.ResultsFile;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.output.StreamSink;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ReportCommandTest {
  @TempDir Path dir;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  /** The released example, a copy without its failure, and a copy where vector is slower. */
  @BeforeEach
  void saveResults() throws IOException {
    String released = Files.readString(Path.of("src/test/resources/results-v1.json"));
    JsonObject json = JsonParser.parseString(released).getAsJsonObject();
    json.add("failures", new JsonArray());
    String clean = json.toString();
    Files.writeString(dir.resolve("released.json"), released);
    Files.writeString(dir.resolve("old.json"), clean);
    Files.writeString(
        dir.resolve("slow.json"), clean.replace("0.5,0.515625,0.484375", "1,1.01,0.99"));
    Files.writeString(dir.resolve("jmh.json"), clean.replace("whole-process", "jmh"));
  }

  @Test
  void showsAReleasedFileAndFailsForItsFailure() throws IOException {
    assertThat(report("released.json")).isEqualTo(ExitCode.FAILED);
    assertThat(printed.toString(UTF_8)).contains("1.38 s", "One pixel differs.", "discarded");
    assertThat(report("old.json")).isEqualTo(ExitCode.OK);
  }

  @Test
  void gatesAndStillExports() throws IOException {
    String gate = " --baseline old.json --reference native --fail-if-slower 5 --export r.md";
    assertThat(report("old.json" + gate)).isEqualTo(ExitCode.OK);
    assertThat(dir.resolve("r.md")).content(UTF_8).contains("The gate passed");
    assertThat(report("slow.json" + gate)).isEqualTo(ExitCode.FAILED);
    assertThat(dir.resolve("r.md")).content(UTF_8).contains("The gate failed: vector is more");
    assertThat(printed.toString(UTF_8)).contains("error: vector is more than 5.0% slower");
  }

  @Test
  void aSavedGateIsShownAndSurvivesAnUpdateInPlace() throws IOException {
    report("slow.json --baseline old.json --reference native --fail-if-slower 5 --export g.json");
    JsonObject saved = json("g.json");
    saved.addProperty("note", "mine");
    saved.getAsJsonArray("results").get(1).getAsJsonObject().addProperty("note", "mine too");
    Files.writeString(dir.resolve("g.json"), saved.toString());
    printed.reset();
    assertThat(report("g.json --export g.json")).isEqualTo(ExitCode.OK);
    assertThat(printed.toString(UTF_8))
        .contains("relative to native", "slower: regression", "The gate failed: vector");
    assertThat(json("g.json")).isEqualTo(saved);

    report("g.json --baseline slow.json --export g.json");
    assertThat(json("g.json").getAsJsonArray("earlier")).containsExactly(saved);
  }

  @Test
  void aBaselineThatIsUpdatedKeepsItsOldTimesAndDoesNotGrowForEver() throws IOException {
    JsonObject old = json("old.json");
    Files.copy(dir.resolve("old.json"), dir.resolve("b.json"));
    report("slow.json --baseline b.json --export b.json");
    assertThat(json("b.json").getAsJsonArray("earlier")).containsExactly(old);
    report("old.json --baseline b.json --export b.json");
    assertThat(json("b.json").getAsJsonArray("earlier")).hasSize(1);
  }

  @Test
  void aLateEntryIsMergedButNotPaired() throws IOException {
    String late =
        Files.readString(dir.resolve("slow.json"))
            .replace("native", "late")
            .replace("Example CPU", "Other CPU");
    Files.writeString(dir.resolve("late.json"), late);
    assertThat(report("old.json late.json --export all.json")).isEqualTo(ExitCode.OK);
    printed.reset();
    report("all.json");
    assertThat(printed.toString(UTF_8))
        .contains(
            "native",
            "late  ",
            "1.00 s",
            "vector from " + dir + "/late.json replaces",
            "not treated as pairs",
            "CPU: was Example CPU, is Other CPU");
    List<TimedEntry> merged =
        ResultsFile.read("results", dir.resolve("all.json")).results().timed();
    assertThat(merged)
        .extracting(timed -> timed.entry().name() + timed.race())
        .containsExactlyInAnyOrder("native1", "late2", "vector2", "certified2", "single-threaded2");
  }

  @Test
  void anotherMetricRanksAndGatesAndIsSaved() throws IOException {
    JsonObject fat = json("old.json");
    fat.getAsJsonArray("results")
        .get(0)
        .getAsJsonObject()
        .add("memory_usage_byte", JsonParser.parseString("[9e7, 9.1e7, 9.2e7]"));
    Files.writeString(dir.resolve("fat.json"), fat.toString());
    assertThat(report("fat.json --baseline old.json --fail-if-slower 5")).isEqualTo(ExitCode.OK);
    assertThat(
            report(
                "fat.json --baseline old.json --fail-if-slower 5 --metric memory --export m.json"))
        .isEqualTo(ExitCode.FAILED);
    assertThat(printed.toString(UTF_8))
        .contains("error: certified is more than 5.0% larger", "40.0 MiB  86.8 MiB");
    assertThat(json("m.json").get("metric").getAsString()).isEqualTo("memory");
    JsonObject last = json("m.json").getAsJsonArray("results").get(3).getAsJsonObject();
    assertThat(last.get("median").getAsDouble()).as("certified's wall time").isEqualTo(0.25);
  }

  @Test
  void noOtherFormatReplacesResultsThroughALink() throws IOException {
    Files.createSymbolicLink(dir.resolve("link.md"), dir.resolve("old.json"));
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> report("old.json --export link.md"))
        .withMessageContaining("would replace");
  }

  private JsonObject json(String file) throws IOException {
    return JsonParser.parseString(Files.readString(dir.resolve(file))).getAsJsonObject();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          missing.json                     | cannot read results
          old.json --baseline missing.json | cannot read baseline
          old.json --baseline jmh.json     | was measured with --jmh
          jmh.json --baseline old.json     | was measured without --jmh
          old.json --fail-if-slower 5      | needs a --baseline
          old.json --reference nobody      | 'nobody' is not an entry; name one of 'certified'
          old.json jmh.json                | was measured with --jmh
          old.json --metric cpu            | does not hold the CPU time of each run
          old.json --metric speed          | must be wall, cpu or memory
          old.json --export r.txt          | must end in .json
          """)
  void refusesBadUsageBeforeShowingAnything(String line, String reason) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> report(line))
        .withMessageContaining(reason);
    assertThat(printed.size()).isZero();
  }

  @Test
  void aReleasedBaselineAsksForDiscardedOutput() {
    ReportOptions options = new ReportOptions();
    assertThat(
            options
                .reporter(Results.Mode.WHOLE_PROCESS, List.of(), new FileRoles(), List.of())
                .baselineOutput())
        .isEmpty();
    options.baseline = dir.resolve("released.json").toString();
    assertThat(
            options
                .reporter(Results.Mode.WHOLE_PROCESS, List.of(), new FileRoles(), List.of())
                .baselineOutput())
        .contains(Results.Output.DISCARD);
  }

  private int report(String line) throws IOException {
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new StreamSink(printed),
            new PrintStream(printed, true, UTF_8),
            false,
            false);
    String[] args =
        Stream.of(line.split(" "))
            .map(word -> word.contains(".") ? dir.resolve(word).toString() : word)
            .toArray(String[]::new);
    return CommandLine.populateCommand(new ReportCommand(terminal), args).call();
  }
}
