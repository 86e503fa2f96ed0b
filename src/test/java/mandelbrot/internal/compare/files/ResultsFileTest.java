package mandelbrot.internal.compare.files;

import static mandelbrot.internal.compare.report.Samples.against;
import static mandelbrot.internal.compare.report.Samples.crashed;
import static mandelbrot.internal.compare.report.Samples.jmh;
import static mandelbrot.internal.compare.report.Samples.mixed;
import static mandelbrot.internal.compare.report.Samples.report;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mandelbrot.internal.compare.report.MarkdownReport;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.UsageException;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsFileTest {
  static final Path VERSION_ONE = Path.of("src/test/resources/results-v1.json");
  static final Path MERGED = Path.of("src/test/resources/results-v1-merged.json");
  static final Path HISTORY = Path.of("src/test/resources/results-v1-history.json");
  static final Path WITH_RECIPES = Path.of("src/test/resources/results-v1-recipes.json");

  @TempDir Path directory;

  private static Report read(Path file) {
    return ResultsFile.read("results", file).latest();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsVersionOneWithAByteOrderMarkAndUnknownFields(String charset) throws IOException {
    String json = Files.readString(VERSION_ONE).replace("\"mode\"", "\"later\": [1], \"mode\"");
    Files.writeString(file(), "\ufeff" + json, Charset.forName(charset));
    Results results = read(file()).results();
    assertThat(results.conditions().output()).isEqualTo(Conditions.Output.DISCARD);
    assertThat(CsvReport.of(report(results))).isEqualTo(CsvReport.of(report(mixed())));
  }

  @Test
  void readsTheFieldsAddedSinceTheFirstRelease() throws IOException {
    assertThat(read(WITH_RECIPES).results())
        .usingRecursiveComparison()
        .ignoringFields("races.rows.hasCpuOfEachRun")
        .isEqualTo(Samples.full());
  }

  @Test
  void aReleasedFileHasTheNameOfItsFlagsOnlyInTheEntrysName() throws IOException {
    Files.writeString(
        file(),
        Files.readString(WITH_RECIPES)
            .replace(
                "\"command\": \"vector\"",
                "\"command\": \"vector (N=4000, JDK 25.0.1, few, narrow)\""));
    assertThat(read(file()).results().timed().get(1).entry().key().get(Dimension.FLAGS))
        .isEqualTo("few, narrow");
  }

  @Test
  void whatIsReadExportsAsItDidBefore() throws IOException {
    Results lostReference = results(steady(variant("a"), 1), crashed(variant("r")));
    for (Report report :
        List.of(
            report(Samples.full()),
            report(jmh(variant("a"), 1, 2)),
            report(
                results(
                    steady(Samples.file("a/M.java"), 1), Samples.timed(variant("a"), 1e-3, 99))),
            Samples.regressed(),
            against(
                results(steady(variant("a"), 1), steady(variant("r"), 1)),
                lostReference,
                "r",
                5.0))) {
      Samples.save(file(), report);
      assertThat(ReportWriter.tree(read(file()))).isEqualTo(ReportWriter.tree(report));
      assertThat(CsvReport.of(read(file()))).isEqualTo(CsvReport.of(report));
      assertThat(MarkdownReport.of(read(file())))
          .isEqualTo(
              MarkdownReport.of(report)
                  .replace("The gate", "When these results were saved, the gate"))
          .doesNotContain("null");
    }
  }

  @Test
  void aMergedAndUpdatedFileOfRelease12OpensWhole() throws IOException {
    ResultsFile file = ResultsFile.read("results", MERGED);
    assertThat(file.history().races()).map(race -> race.rows().size()).containsExactly(8, 8, 2);
    assertThat(file.latest().reference()).isEqualTo("steady");
    List<CSVRecord> saved =
        ExportTest.rows(Files.readString(MERGED.resolveSibling("results-v1-merged.csv")));
    assertThat(ExportTest.rows(CsvReport.of(file.latest())))
        .zipSatisfy(
            saved,
            (now, then) -> {
              Map<String, String> expected = then.toMap();
              // These are worked out anew. Of an entry that was not run, the JSON has only the
              // name.
              expected.keySet().removeIf(name -> name.matches("ratio.*|clear"));
              if (then.get("rank").isEmpty()) {
                expected.remove("race");
              }
              if (then.get("status").equals("not run")) {
                expected.keySet().retainAll(List.of("command", "status", "output"));
              }
              assertThat(now.toMap()).containsAllEntriesOf(expected);
            });
  }

  @Test
  void aHistoryOfRelease13HasEachRaceOnceWithItsStanding() {
    History history = ResultsFile.read("results", HISTORY).history();
    assertThat(history.races())
        .map(
            race ->
                race.conditions().date().substring(17)
                    + race.conditions().gated()
                    + race.rows().size())
        .containsExactly("12Zfalse2", "13Ztrue2", "15Ztrue2", "18Zfalse1", "19Ztrue2");
    assertThat(history.title(4)).isEqualTo("Last");
  }

  @Test
  void namesAConflictFromGitAndDoesNotAdviseToOverwriteIt() throws IOException {
    String conflict = "\n<<<<<<< HEAD\n\"a\": 1,\n=======\n\"a\": 2,\n>>>>>>> main\n\"mode\"";
    Files.writeString(file(), Files.readString(VERSION_ONE).replace("\"mode\"", conflict));
    assertRefused(file(), "a conflict from git at line 4");
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> Samples.save(file(), report(mixed())))
        .withMessageContaining("a conflict from git");
  }

  @Test
  void readsTheLargeFilesThatItWrites() throws IOException {
    double[] runs = new Random(1).doubles(50_000, 1, 2).toArray();
    Samples.save(file(), report(results(Samples.timed(variant("a"), runs))));
    assertThat(Files.size(file())).isGreaterThan(4 << 20);
    assertThat(read(file()).results().timed().get(0).runs()).hasSize(runs.length);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs /dev")
  void refusesAFileWithoutAnEnd() {
    assertRefused(Path.of("/dev/zero"), "larger than 48 MB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                 | it is empty
          {"format_version": 1, "results": [ | not valid JSON at line 1
          command,mean                       | holds no results
          [1]                                | holds no results
          {"results": [{"command": "true"}]} | hyperfine
          {"format_version": 2}              | format version 2 is newer
          {"format_version": 1}              | machine is missing
          """)
  void saysWhyAFileIsNoBaseline(String content, String reason) throws IOException {
    Files.writeString(file(), content);
    assertRefused(file(), reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.515625,        | -1,                | results[2].times[1] is not a positive number
          0.515625,        | NaN,               | results[2].times[1] is not a positive number
          0.515625,        | null,              | results[2].times[1] is missing
          "times": [       | "times": [], "x": [ | results[0].times is empty
          "times": [       | "times": 1, "x": [ | results[0].times cannot have that value
          "4000"           | "big"              | results[0].parameters.size is not a whole number
          "4000"           | "40.5"             | results[0].parameters.size is not a whole number
          "vector"         | "native"           | results[2].command repeats an earlier name
          0.515625,        | 1e300,             | results[2].times[1] is not a possible time
          "user": 0.5      | "user": -1         | results[2].user is not a positive number
          "broken"         | "native"           | failures[0].command repeats an earlier name
          "interrupted"    | "output": 1, "x"   | output cannot have that value
          "whole-process"  | "warm"             | mode cannot have that value
          "4000"           | "0"                | results[0].parameters.size is not a whole number
          "mode"           | "earlier": [{}], "mode" | earlier[0].machine is missing
          """)
  void namesTheDamagedField(String good, String bad, String reason) throws IOException {
    Files.writeString(file(), Files.readString(VERSION_ONE).replace(good, bad));
    assertRefused(file(), reason);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "reading a directory is denied there")
  void namesAMissingFileAndADirectory() {
    assertRefused(file(), "no such file");
    assertRefused(directory, "directory");
  }

  private static void assertRefused(Path path, String reason) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> ResultsFile.read("baseline", path))
        .withMessageStartingWith("cannot read baseline " + path)
        .withMessageContaining(reason);
  }

  private Path file() {
    return directory.resolve("old.json");
  }
}
