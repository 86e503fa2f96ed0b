package mandelbrot.internal.report;

import static mandelbrot.internal.report.Samples.jmh;
import static mandelbrot.internal.report.Samples.mixed;
import static mandelbrot.internal.report.Samples.outside;
import static mandelbrot.internal.report.Samples.results;
import static mandelbrot.internal.report.Samples.steady;
import static mandelbrot.internal.report.Samples.variant;
import static mandelbrot.internal.report.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Results;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
  private static final String AWKWARD = "=a,\"b\"|<i>&\n*c*";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"out.txt", "json", "out.", "a.json/out", "", "/"})
  void refusesAnUnknownExtension(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Export.to(Path.of(name)))
        .withMessageContaining(".json, .csv, .md or .svg");
  }

  @Test
  void namesAFileThatCannotBeWritten() {
    Path file = directory.resolve("missing/out.csv");
    assertThatIOException()
        .isThrownBy(() -> Export.to(file).write(mixed()))
        .withMessageStartingWith("cannot write " + file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.JSON", "r.Csv", "r.md", "r.svg"})
  void keepsFailuresWhenNothingWasTimed(String name) throws IOException {
    Results results = with(results(), new Failure(outside("slow"), "timed out", List.of()));
    assertThat(export(name, results)).contains("slow", "timed out");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.json", "r.csv", "r.md", "r.svg"})
  void writesTheSameInEveryLocale(String name) throws IOException {
    String expected = export(name, mixed());
    Locale original = Locale.getDefault();
    try {
      for (String tag : List.of("de-DE", "ar-EG", "tr-TR")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(export(name, mixed())).isEqualTo(expected);
      }
    } finally {
      Locale.setDefault(original);
    }
  }

  @Test
  void jsonStillIsVersionOne() throws IOException {
    assertThat(JsonParser.parseString(export("r.json", mixed())))
        .isEqualTo(JsonParser.parseString(Files.readString(BaselineTest.VERSION_ONE)));
  }

  @Test
  void jsonHasHyperfinesFields() throws IOException {
    JsonObject result = firstResult(results(Samples.timed(outside(AWKWARD), 1, 2, 6)));
    assertThat(result.get("command").getAsString()).isEqualTo(AWKWARD);
    assertThat(List.of("mean", "stddev", "median", "user", "system", "min", "max"))
        .map(field -> result.get(field).getAsDouble())
        .containsExactly(3.0, Math.sqrt(7), 2.0, 3.0, 0.25, 1.0, 6.0);
    assertThat(result.get("times")).hasToString("[1.0,2.0,6.0]");
    assertThat(result.get("exit_codes")).hasToString("[0,0,0]");
    assertThat(result.get("memory_usage_byte")).hasToString("[41943040,41943040,41943040]");
    assertThat(result.getAsJsonObject("parameters").get("size")).hasToString("\"4000\"");
  }

  @Test
  void jsonInventsNothingThatWasNotMeasured() throws IOException {
    JsonObject result = firstResult(jmh(variant("a"), 1));
    assertThat(List.of("stddev", "user", "system"))
        .allMatch(field -> result.get(field).isJsonNull());
    assertThat(result.keySet()).doesNotContain("memory_usage_byte");
  }

  @Test
  void csvHasARowForEachEntryAndNoTimeForAFailure() throws IOException {
    List<CSVRecord> rows = rows(mixed());
    assertThat(rows)
        .map(
            row ->
                String.join(
                    "|", row.get("command"), row.get("rank"), row.get("median"), row.get("status")))
        .containsExactly(
            "certified|1|0.25|ok",
            "native|2|0.25390625|ok",
            "vector|3|0.5|ok",
            "single-threaded|4|1.375|ok",
            "broken|||wrong output");
    assertThat(rows).allMatch(CSVRecord::isConsistent);
    assertThat(rows.get(4).get("diagnosis")).isEqualTo("One pixel differs. It is in row 7.");
  }

  @ParameterizedTest
  @ValueSource(strings = {AWKWARD, "+1", "-1", "@SUM(A1)", " =1"})
  void csvCellsAreNeverFormulas(String name) throws IOException {
    assertThat(rows(results(steady(outside(name), 1))).get(0).get("command"))
        .isEqualTo("'" + name.replace("\n", "\\n"));
  }

  @Test
  void markdownKeepsANameInItsCell() throws IOException {
    assertThat(export("r.md", results(steady(outside(AWKWARD), 2))).lines())
        .contains(
            "| 1 | \\=a,\"b\"\\|\\<i\\>\\&\\\\n"
                + "\\*c\\* | outside | 2.00 s ± 1.6% | 2.25 s | 40.0 MiB | 8.00 | fastest |");
  }

  private JsonObject firstResult(Results results) throws IOException {
    JsonObject json = JsonParser.parseString(export("r.json", results)).getAsJsonObject();
    return json.getAsJsonArray("results").get(0).getAsJsonObject();
  }

  private List<CSVRecord> rows(Results results) throws IOException {
    CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
    try (CSVParser parser = CSVParser.parse(export("r.csv", results), format)) {
      return parser.getRecords();
    }
  }

  private String export(String name, Results results) throws IOException {
    Path file = directory.resolve(name);
    Export.to(file).write(results);
    return Files.readString(file);
  }
}
