package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import mandelbrot.internal.compare.files.ResultsFile;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.text.UsageException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandTest {
  @TempDir Path dir;
  private ReportRunner report;

  /** The released example, a copy without its failure, and a copy where vector is slower. */
  @BeforeEach
  void saveResults() throws Exception {
    report = new ReportRunner(dir);
    String released = Files.readString(Path.of("src/test/resources/results-v1.json"));
    JsonObject json = JsonParser.parseString(released).getAsJsonObject();
    json.add("failures", new JsonArray());
    String clean = json.toString();
    Files.writeString(dir.resolve("released.json"), released);
    Files.writeString(dir.resolve("old.json"), clean);
    Files.writeString(
        dir.resolve("slow.json"), clean.replace("0.5,0.515625,0.484375", "1,1.01,0.99"));
    Files.writeString(dir.resolve("same.json"), clean.replace("1.375", "1.376"));
    Files.writeString(dir.resolve("jmh.json"), clean.replace("whole-process", "jmh"));
  }

  @Test
  void showsAReleasedFileAndFailsForItsFailure() throws Exception {
    assertThat(report.run("released.json")).isEqualTo(ExitCode.FAILED);
    assertThat(report.printed()).contains("1.37 s", "One pixel differs.", "discarded");
    assertThat(report.run("old.json")).isEqualTo(ExitCode.OK);
  }

  @Test
  void gatesAndStillExports() throws Exception {
    String gate = " --baseline old.json --reference native --fail-if-slower 5 --export r.md";
    assertThat(report.run("same.json" + gate)).isEqualTo(ExitCode.OK);
    assertThat(dir.resolve("r.md"))
        .content(UTF_8)
        .contains("The gate is undecided", "could be up to");
    assertThat(report.run("slow.json" + gate)).isEqualTo(ExitCode.FAILED);
    assertThat(dir.resolve("r.md")).content(UTF_8).contains("The gate failed: vector is more");
    assertThat(report.printed()).contains("error: vector is more than 5.0% slower");
  }

  @Test
  void aSavedGateIsShownAndSurvivesAnUpdateInPlace() throws Exception {
    report.run(
        "slow.json --baseline old.json --reference native --fail-if-slower 5 --export g.json");
    JsonObject saved = report.json("g.json");
    saved.addProperty("note", "mine");
    saved.getAsJsonArray("results").get(1).getAsJsonObject().addProperty("note", "mine too");
    Files.writeString(dir.resolve("g.json"), saved.toString());

    assertThat(report.run("g.json --export g.json")).isEqualTo(ExitCode.OK);
    assertThat(report.printed())
        .contains(
            "relative to native",
            "slower: regression",
            "When these results were saved, the gate failed: vector");
    assertThat(report.json("g.json")).isEqualTo(saved);

    report.run("g.json --baseline same.json --export g.json");
    assertThat(report.json("g.json").keySet()).contains("note").doesNotContain("earlier");
    assertThat(dir.resolve("g.json")).content(UTF_8).contains("mine too");
  }

  @Test
  void aLateEntryIsMergedButNotPaired() throws Exception {
    String late =
        Files.readString(dir.resolve("slow.json"))
            .replace("native", "late")
            .replace("Example CPU", "Other CPU");
    Files.writeString(dir.resolve("late.json"), late);
    assertThat(report.run("old.json late.json --export all.json")).isEqualTo(ExitCode.OK);

    assertThat(report.printed()).contains("a later result of vector replaces");

    report.run("all.json");
    assertThat(report.printed())
        .contains(
            "native",
            "late  ",
            "1.00 s",
            "not treated as pairs",
            "CPU: was Example CPU, is Other CPU");
    Results merged = ResultsFile.read("results", dir.resolve("all.json")).latest().results();
    assertThat(merged.entries())
        .extracting(entry -> entry.name() + merged.numberOfRace(entry))
        .containsExactlyInAnyOrder("native1", "late2", "vector2", "certified2", "single-threaded2");
  }

  @Test
  void anotherMetricRanksAndGatesAndIsSaved() throws Exception {
    JsonObject fat = report.json("old.json");
    fat.getAsJsonArray("results")
        .get(0)
        .getAsJsonObject()
        .add("memory_usage_byte", JsonParser.parseString("[9e7, 9.1e7, 9.2e7]"));
    Files.writeString(dir.resolve("fat.json"), fat.toString());
    assertThat(report.run("fat.json --baseline old.json --fail-if-slower 5"))
        .isEqualTo(ExitCode.OK);
    assertThat(
            report.run(
                "fat.json --baseline old.json --fail-if-slower 5 --metric memory --export m.json"))
        .isEqualTo(ExitCode.FAILED);
    assertThat(report.printed())
        .contains("error: certified is more than 5.0% larger", "40.0 MiB  86.8 MiB");
    assertThat(report.json("m.json").get("metric").getAsString()).isEqualTo("memory");
    JsonObject last = report.json("m.json").getAsJsonArray("results").get(3).getAsJsonObject();
    assertThat(last.get("median").getAsDouble()).as("certified's wall time").isEqualTo(0.25);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a symbolic link takes a privilege")
  void noOtherFormatReplacesResultsThroughALink() throws Exception {
    Files.createSymbolicLink(dir.resolve("link.md"), dir.resolve("old.json"));
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> report.run("old.json --export link.md"))
        .withMessageContaining("would replace");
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
          old.json --baseline old.json --fail-if-slower 1%5 | must be a number
          old.json --export r.txt          | must end in .json
          """)
  void refusesBadUsageBeforeShowingAnything(String line, String reason) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> report.run(line))
        .withMessageContaining(reason);
    assertThat(report.printed()).isEmpty();
  }
}
