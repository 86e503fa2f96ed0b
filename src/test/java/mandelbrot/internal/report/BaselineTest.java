package mandelbrot.internal.report;

import static mandelbrot.internal.report.Samples.jmh;
import static mandelbrot.internal.report.Samples.mixed;
import static mandelbrot.internal.report.Samples.results;
import static mandelbrot.internal.report.Samples.steady;
import static mandelbrot.internal.report.Samples.timed;
import static mandelbrot.internal.report.Samples.variant;
import static mandelbrot.internal.report.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Results;
import mandelbrot.internal.timing.Timed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest {
  static final Path VERSION_ONE = Path.of("src/test/resources/results-v1.json");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsVersionOneWithAByteOrderMarkAndUnknownFields(String charset) throws IOException {
    String json = Files.readString(VERSION_ONE).replace("\"mode\"", "\"later\": [1], \"mode\"");
    Files.writeString(file(), "\ufeff" + json, Charset.forName(charset));
    Baseline baseline = Baseline.read(file());
    assertThat(medians(baseline, mixed())).containsExactly(0.25, 0.25390625, 0.5, 1.375);
    assertThat(baseline.differencesFrom(Samples.MACHINE)).isEmpty();
  }

  @Test
  void aRegressionIsBothLargeAndClear() throws IOException {
    Baseline baseline = saved(results(steady(variant("a"), 1)));
    assertThat(baseline.regressions(results(steady(variant("a"), 1.2)), 10)).containsExactly("a");
    assertThat(baseline.regressions(results(steady(variant("a"), 1.2)), 25)).isEmpty();
    assertThat(baseline.regressions(results(steady(variant("a"), 0.5)), 0)).isEmpty();
    assertThat(baseline.regressions(results(timed(variant("a"), 0.7, 1.5, 3)), 10)).isEmpty();
    assertThat(baseline.regressions(results(timed(variant("a"), 9)), 10)).isEmpty();
  }

  @Test
  void matchesOnANewMachineButNotAtANewSize() throws IOException {
    Baseline baseline = saved(results(run(2, "17.0.15", 1)));
    assertThat(baseline.covers(results(run(64, "25.0.1", 1)))).isTrue();
    assertThat(baseline.covers(results(steady(variant("a", 200, 2, "17.0.15"), 1)))).isFalse();
    assertThat(baseline.covers(results(steady(variant("b"), 1)))).isFalse();
  }

  @Test
  void threadsCountWhereEitherSideHasSeveral() throws IOException {
    Results one = results(run(2, "25", 3));
    Results several = results(run(1, "17", 1), run(2, "17", 2));
    assertThat(medians(saved(several), one)).containsExactly(2.0);
    assertThat(saved(one).changes(several))
        .map(change -> change.now().entry().threads())
        .containsExactly(2);
    assertThat(saved(several).covers(results(run(8, "17", 1)))).isFalse();
  }

  @Test
  void severalJdksMatchAcrossUpdates() throws IOException {
    Baseline releases = saved(results(run(2, "17.0.15", 1), run(2, "25.0.1", 2)));
    assertThat(medians(releases, results(run(2, "25.0.2", 1), run(2, "17.0.16", 2))))
        .containsExactly(2.0, 1.0);
    Baseline updates = saved(results(run(2, "17.0.15", 1), run(2, "17.0.16", 2)));
    assertThat(medians(updates, results(run(2, "17.0.16", 1)))).containsExactly(2.0);
  }

  @Test
  void anEntryThatFailedBeforeDoesNotMatchItsSibling() throws IOException {
    Timed now = run(1, "17", 2);
    Failure failure = new Failure(now.entry(), "timed out", List.of());
    assertThat(saved(with(results(run(2, "17", 1)), failure)).covers(results(now))).isFalse();
  }

  @Test
  void neverMatchesAcrossModes() throws IOException {
    Baseline baseline = saved(jmh(variant("a"), 1, 1.01));
    assertThat(baseline.mode()).isEqualTo(Results.Mode.JMH);
    assertThat(baseline.covers(jmh(variant("a"), 1))).isTrue();
    assertThat(baseline.covers(results(steady(variant("a"), 5)))).isFalse();
    assertThat(baseline.regressions(results(steady(variant("a"), 5)), 0)).isEmpty();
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
        .isThrownBy(() -> Baseline.read(path))
        .withMessageStartingWith("cannot read baseline " + path)
        .withMessageContaining(reason);
  }

  private static Timed run(int threads, String jdk, double median) {
    return steady(variant("a", 4000, threads, jdk), median);
  }

  private static List<Double> medians(Baseline baseline, Results results) {
    return baseline.changes(results).stream().map(change -> change.before().median()).toList();
  }

  private Baseline saved(Results results) throws IOException {
    Export.to(file()).write(results);
    return Baseline.read(file());
  }

  private Path file() {
    return directory.resolve("old.json");
  }
}
