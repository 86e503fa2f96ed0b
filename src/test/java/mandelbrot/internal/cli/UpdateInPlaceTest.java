package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.compare.report.Samples.crashed;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.files.Export;
import mandelbrot.internal.compare.files.ResultsFile;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.text.UsageException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A file that is both {@code --baseline} and {@code --export}. */
class UpdateInPlaceTest {
  private static final String UP = " --baseline b.json --export b.json";
  private static final String GATE = UP + " --fail-if-slower 10";

  @TempDir Path dir;
  private ReportRunner report;

  @BeforeEach
  void saveRaces() throws Exception {
    report = new ReportRunner(dir);
    report.save("fast.json", steady(outside("mine"), 1));
    report.save("slow.json", steady(outside("mine"), 2));
  }

  @Test
  void theFirstRaceStartsTheFileButNotUnderAGate() throws Exception {
    assertThatThrownBy(() -> report.run("fast.json" + GATE)).hasMessageContaining("no such file");
    assertThat(report.run("fast.json" + UP)).isZero();
    assertThat(report.printed()).contains("b.json did not exist, so these results start it.");
    report.run("slow.json" + UP);
    assertThat(report.printed()).contains("Compared with race 1 in", "mine (+100.0%)");
  }

  @Test
  void aFailedGateFailsUntilTheChangeIsAccepted() throws Exception {
    report.run("fast.json" + UP);
    assertThat(report.run("slow.json" + GATE)).isOne();
    report.run("b.json --metric memory --export b.json");
    assertThat(report.run("slow.json" + GATE)).isOne();
    assertThat(report.run("slow.json" + UP)).isZero();
    assertThat(report.run("slow.json" + GATE)).isZero();
  }

  @Test
  void aSlowdownThatPassesOnlyForItsNoiseDoesNotBecomeTheBaseline() throws Exception {
    report.run("fast.json" + UP);
    report.save("noisy.json", Samples.timed(outside("mine"), 1.5, 3));
    assertThat(report.run("noisy.json" + GATE)).isZero();
    assertThat(report.printed()).contains("too few runs to tell");
    assertThat(report.run("slow.json" + GATE)).isOne();
  }

  @Test
  void theTitleAndTheUsersOwnFieldsStay() throws Exception {
    report.run("fast.json --title Mine" + UP);
    edit("\"mode\"", "\"notes\": \"für mich\", \"mode\"", UTF_8);
    JsonObject first = report.json("b.json");
    report.run("slow.json" + UP);
    report.run("fast.json" + UP);
    JsonObject last = report.json("b.json");
    assertThat(last.get("notes").getAsString()).isEqualTo("für mich");
    assertThat(last.get("title").getAsString()).isEqualTo("Mine");
    assertThat(last.getAsJsonArray("earlier")).hasSize(2).last().isEqualTo(first);
  }

  @Test
  void lateEntriesAreMergedInWithoutACopyOfTheOthers() throws Exception {
    report.run("fast.json" + UP);
    report.save("late.json", steady(outside("late"), 3));
    report.run("b.json late.json --export b.json");
    assertThat(report.json("b.json").keySet()).doesNotContain("earlier");
    assertThat(report.json("b.json").getAsJsonArray("results")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "notes": "für mich", "mode" | windows-1252 | save it as UTF-8
          /* mine */ "mode"           | UTF-8        | a comment would be lost
          """)
  void whatCouldNotBeWrittenBackIsReadButNotRewritten(String edit, String charset, String why)
      throws Exception {
    report.run("fast.json" + UP);
    edit("\"mode\"", edit, Charset.forName(charset));
    byte[] before = Files.readAllBytes(dir.resolve("b.json"));
    assertThat(report.run("b.json")).isZero();
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> report.run("b.json --export b.json"))
        .withMessageContaining(why);
    assertThat(dir.resolve("b.json")).hasBinaryContent(before);
  }

  @Test
  void aChangeDuringTheRaceIsKeptAndADamageLeavesTheNewTimesElsewhere() throws Exception {
    report.run("fast.json" + UP);
    Export export = new Export(dir.resolve("b.json"), true);
    Report slow = Samples.report(results(steady(outside("mine"), 2)));
    export.requireRoomFor(1, 5);
    edit("\"mode\"", "\"notes\": 1, \"mode\"", UTF_8);
    export.write(slow);
    assertThat(report.json("b.json").keySet()).contains("notes", "earlier");

    Files.writeString(dir.resolve("b.json"), "{");
    String message = catchThrowableOfType(IOException.class, () -> export.write(slow)).getMessage();
    Path spare = Path.of(message.substring(message.indexOf(dir + File.separator + "results-")));
    assertThat(ResultsFile.read("results", spare).latest()).isEqualTo(slow);
    assertThat(dir.resolve("b.json")).hasContent("{");
  }

  @Test
  void aRaceThatWouldMakeTheFileTooLargeIsRefusedBeforeItStarts() {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> new Export(dir.resolve("b.json"), true).requireRoomFor(20, 100_000))
        .withMessageContaining("would pass 48 MB");
  }

  /**
   * Each step enters some of three programs, each at one of three speeds or crashing. With a
   * reference, the machine's own speed changes too.
   */
  @ParameterizedTest
  @MethodSource("seeds")
  void noSequenceOfUpdatesLosesATimeOrPassesARegression(int seed) throws Exception {
    Random random = new Random(seed);
    boolean relative = seed % 2 == 0;
    Map<String, Integer> accepted = new HashMap<>(Map.of("a", 1));
    report.save("b.json", steady(outside("a"), 1), steady(outside("r"), 1));
    List<List<Double>> everyTime = new ArrayList<>();
    for (int step = 1; step <= 16; step++) {
      double machine = (relative ? 1 + random.nextInt(4) : 1) + step * 1e-6;
      List<Result> rows = new ArrayList<>(List.of(steady(outside("r"), machine)));
      Map<String, Integer> speeds = new HashMap<>();
      boolean regressed = false;
      for (String name : List.of("a", "b", "c")) {
        int slowness = random.nextInt(-1, 4);
        if (slowness == 0) {
          rows.add(crashed(outside(name)));
          regressed |= accepted.containsKey(name);
        } else if (slowness > 0) {
          rows.add(steady(outside(name), slowness * machine));
          speeds.put(name, slowness);
          regressed |= slowness > accepted.getOrDefault(name, slowness);
        }
      }
      results(rows.toArray(Result[]::new)).timed().forEach(timed -> everyTime.add(timed.times()));
      report.save("new.json", rows.toArray(Result[]::new));
      boolean nothingToCheck = relative && Collections.disjoint(speeds.keySet(), accepted.keySet());
      boolean rejected = false;
      switch (random.nextInt(5)) {
        case 0 -> report.run("new.json" + UP);
        case 1 -> report.run("b.json new.json --export b.json");
        default -> {
          report.run("new.json" + GATE + (relative ? " --reference r" : ""));
          rejected = regressed || nothingToCheck;
          assertThat(report.printed())
              .as("step " + step)
              .contains(rejected ? "gate failed" : "gate passed");
        }
      }
      speeds.forEach(rejected ? accepted::putIfAbsent : accepted::put);
    }
    assertThat(ResultsFile.read("results", dir.resolve("b.json")).races())
        .flatMap(Results::timed)
        .map(Timed::times)
        .containsAll(everyTime);
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Boolean.getBoolean("exhaustive") ? 20 : 2);
  }

  private void edit(String old, String edited, Charset charset) throws Exception {
    Path file = dir.resolve("b.json");
    Files.writeString(file, Files.readString(file).replaceFirst(old, edited), charset);
  }
}
