package mandelbrot.internal.compare.report.files;

import static mandelbrot.internal.compare.report.Samples.jmh;
import static mandelbrot.internal.compare.report.Samples.mixed;
import static mandelbrot.internal.compare.report.Samples.report;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Results;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsFileTest {
  static final Path VERSION_ONE = Path.of("src/test/resources/results-v1.json");
  static final Path WITH_RECIPES = Path.of("src/test/resources/results-v1-recipes.json");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsVersionOneWithAByteOrderMarkAndUnknownFields(String charset) throws IOException {
    String json = Files.readString(VERSION_ONE).replace("\"mode\"", "\"later\": [1], \"mode\"");
    Files.writeString(file(), "\ufeff" + json, Charset.forName(charset));
    Results results = ResultsFile.read("results", file()).results();
    assertThat(results.output()).isEqualTo(Results.Output.DISCARD);
    assertThat(CsvReport.of(report(results))).isEqualTo(CsvReport.of(report(mixed())));
  }

  @Test
  void readsTheFieldsAddedSinceTheFirstRelease() throws IOException {
    assertThat(ResultsFile.read("results", WITH_RECIPES).results())
        .usingRecursiveComparison()
        .ignoringFields("timed.hasCpuOfEachRun")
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
    assertThat(
            ResultsFile.read("results", file())
                .results()
                .timed()
                .get(1)
                .entry()
                .key()
                .get(Dimension.FLAGS))
        .isEqualTo("few, narrow");
  }

  @Test
  void whatIsReadExportsAsItDidBefore() throws IOException {
    for (Results results : List.of(mixed(), Samples.full(), jmh(variant("a"), 1, 2))) {
      Export.to(file()).write(report(results));
      assertThat(JsonReport.of(report(ResultsFile.read("results", file()).results())))
          .isEqualTo(Files.readString(file()));
    }
  }

  @Test
  void readsUpToItsLimitAndNoFurther() throws IOException {
    String json = Files.readString(VERSION_ONE);
    Files.writeString(file(), json + " ".repeat((4 << 20) - json.length()));
    assertThat(ResultsFile.read("results", file()).results().timed()).hasSize(4);
    Files.writeString(file(), " ", StandardOpenOption.APPEND);
    assertRefused(file(), "larger than 4 MB");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void refusesAFileWithoutAnEnd() {
    assertRefused(Path.of("/dev/zero"), "larger than 4 MB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                 | it is empty
          {"format_version": 1, "results": [ | not valid JSON at line 1
          command,mean                       | not valid JSON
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
          0.515625,        | null,              | results[2].times[1] is not a single value
          "times": [       | "times": [], "x": [ | results[0].times is empty
          "times": [       | "times": 1, "x": [ | results[0].times is not a list
          "4000"           | "big"              | results[0].parameters.size is not a number
          "4000"           | "40.5"             | results[0].parameters.size is not a whole number
          "vector"         | "native"           | results[2].command repeats an earlier name
          0.515625,        | 1e300,             | results[2].times[1] is not a possible time
          "user": 0.5      | "user": -1         | results[2].user is not a positive number
          "broken"         | "native"           | failures[0].command repeats an earlier name
          "interrupted"    | "output": 1, "x"   | output is neither check nor discard
          "whole-process"  | "warm"             | mode is neither
          """)
  void namesTheDamagedField(String good, String bad, String reason) throws IOException {
    Files.writeString(file(), Files.readString(VERSION_ONE).replace(good, bad));
    assertRefused(file(), reason);
  }

  @Test
  void namesAMissingFileAndADirectory() {
    assertRefused(file(), "no such file");
    assertRefused(directory, "directory");
  }

  private static void assertRefused(Path path, String reason) {
    assertThatIOException()
        .isThrownBy(() -> ResultsFile.read("baseline", path))
        .withMessageStartingWith("cannot read baseline " + path)
        .withMessageContaining(reason);
  }

  private Path file() {
    return directory.resolve("old.json");
  }
}
