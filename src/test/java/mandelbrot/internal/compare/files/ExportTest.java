package mandelbrot.internal.compare.files;

import static mandelbrot.internal.compare.report.Samples.full;
import static mandelbrot.internal.compare.report.Samples.jmh;
import static mandelbrot.internal.compare.report.Samples.mixed;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.regressed;
import static mandelbrot.internal.compare.report.Samples.report;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static mandelbrot.internal.compare.report.Samples.variant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.UsageException;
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
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> new Store(List.of(), null, List.of(Path.of(name)), false))
        .withMessageContaining(".json, .csv, .md, .html or .svg");
  }

  @Test
  void namesAFileThatCannotBeWritten() {
    Path file = directory.resolve("missing/out.csv");
    assertThatIOException()
        .isThrownBy(() -> Samples.save(file, report(mixed())))
        .withMessageStartingWith("cannot write " + file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.JSON", "r.Csv", "r.md", "r.svg", "r.html"})
  void keepsFailuresWhenNothingWasTimed(String name) throws IOException {
    Results results = results(new Failed(outside("slow"), "timed out", List.of()));
    assertThat(export(name, results)).contains("slow", "timed out");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.json", "r.csv", "r.md", "r.svg", "r.html"})
  void writesTheSameInEveryLocale(String name) throws IOException {
    String expected = export(name, regressed());
    Locale original = Locale.getDefault();
    try {
      for (String tag : List.of("de-DE", "ar-EG", "tr-TR")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(export(name, regressed())).isEqualTo(expected);
      }
    } finally {
      Locale.setDefault(original);
    }
  }

  @Test
  void jsonKeepsEveryFieldOfTheSavedExamples() throws IOException {
    Map<Path, Results> examples =
        Map.of(ResultsFileTest.VERSION_ONE, mixed(), ResultsFileTest.WITH_RECIPES, full());
    for (Map.Entry<Path, Results> example : examples.entrySet()) {
      assertHolds(
          JsonParser.parseString(export("r.json", example.getValue())),
          JsonParser.parseString(Files.readString(example.getKey())));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.json", "r.csv", "r.md", "r.svg", "r.html"})
  void holdsWhatIsNeededToRepeatTheRace(String name) throws IOException {
    assertThat(
            export(name, full()).replace("&apos;", "'").replace("&#39;", "'").replace("&#61;", "="))
        .contains("./run.sh vector 4000", "-XX:UseAVX=2", "25.0.1", "17.0.15")
        .contains("./a.out 4000", "cc 'my file.c'", "check")
        .doesNotContain("discard");
    assertThat(export(name, mixed())).contains("discard");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.json", "r.csv", "r.md"})
  void holdsWhatProfilersFound(String name) throws IOException {
    assertThat(export(name, full())).contains("gc.count: 3 counts");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.md", "r.svg", "r.html"})
  void pagesTellOfARegressionAndOfUnmatchedEntries(String name) throws IOException {
    assertThat(export(name, regressed()))
        .contains("+100.0%", "slower: regression", "The gate failed: vector is more than 5.0%")
        .contains("Not in the baseline: certified", "In the baseline, but not run: dropped");
  }

  @Test
  void jsonHoldsTheBaselinesVerdicts() throws IOException {
    JsonObject baseline =
        JsonParser.parseString(export("r.json", regressed()))
            .getAsJsonObject()
            .getAsJsonObject("baseline");
    assertHolds(
        baseline,
        JsonParser.parseString(
            """
            {"fail_if_slower": 5, "new": ["certified", "single-threaded"], "not_run": ["dropped"],
             "gate_failures": ["vector is more than 5.0% slower than its baseline"],
             "changes": [
               {"command": "native", "verdict": "no clear difference", "regression": false},
               {"command": "vector", "verdict": "slower", "regression": true,
                "baseline_median": 0.25}]}
            """));
  }

  @Test
  void csvHoldsTheBaselinesVerdicts() throws IOException {
    assertThat(rows(regressed()))
        .map(row -> Stream.of("command", "status", "verdict", "regression").map(row::get).toList())
        .map(cells -> String.join("|", cells))
        .containsExactly(
            "certified|ok|new|",
            "native|ok|no clear difference|false",
            "vector|ok|slower|true",
            "single-threaded|ok|new|",
            "broken|wrong output||",
            "dropped|not run||");
  }

  @Test
  void csvKeepsItsFirstColumnsInPlace() throws IOException {
    assertThat(export("r.csv", mixed()))
        .startsWith(
            "command,mean,stddev,median,user,system,min,max,parameter_program,parameter_size,"
                + "parameter_threads,parameter_jdk,class,mode,status,rank,runs,peak_rss_bytes,"
                + "megapixels_per_second,ratio,ratio_low,ratio_high,digest,diagnosis,");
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
            "| \\=a,\"b\"\\|\\<i\\>\\&\\\\n"
                + "\\*c\\* | 2.00 s | ±1.6% | 2.25 s | 40.0 MiB | 8.00 |");
  }

  /** Objects may have more fields than expected, and numbers may differ by rounding. */
  private static void assertHolds(JsonElement actual, JsonElement expected) {
    if (expected instanceof JsonObject object) {
      object
          .asMap()
          .forEach((name, value) -> assertHolds(actual.getAsJsonObject().get(name), value));
    } else if (expected instanceof JsonArray list) {
      assertThat(actual.getAsJsonArray().asList())
          .zipSatisfy(list.asList(), ExportTest::assertHolds);
    } else if (expected instanceof JsonPrimitive value && value.isNumber()) {
      assertThat(actual.getAsDouble()).isCloseTo(value.getAsDouble(), within(1e-8));
    } else {
      assertThat(actual).isEqualTo(expected);
    }
  }

  private JsonObject firstResult(Results results) throws IOException {
    JsonObject json = JsonParser.parseString(export("r.json", results)).getAsJsonObject();
    return json.getAsJsonArray("results").get(0).getAsJsonObject();
  }

  private List<CSVRecord> rows(Results results) throws IOException {
    return rows(report(results));
  }

  private List<CSVRecord> rows(Report report) throws IOException {
    return rows(export("r.csv", report));
  }

  static List<CSVRecord> rows(String csv) throws IOException {
    try (CSVParser parser = CSVParser.parse(csv, CSVFormat.RFC4180.builder().setHeader().get())) {
      return parser.getRecords();
    }
  }

  private String export(String name, Results results) throws IOException {
    return export(name, report(results));
  }

  private String export(String name, Report report) throws IOException {
    Path file = directory.resolve(name);
    Samples.save(file, report);
    return Files.readString(file);
  }
}
