package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.compare.report.Samples.file;
import static mandelbrot.internal.compare.report.Samples.outside;
import static mandelbrot.internal.compare.report.Samples.results;
import static mandelbrot.internal.compare.report.Samples.steady;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.files.ResultsFile;
import mandelbrot.internal.compare.files.Store;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.report.Samples.Standing;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.UsageException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file that is saved into again and again. */
class HistoryTest {
  private static final String UP = " --baseline b.json --export b.json";
  private static final String GATE = UP + " --fail-if-slower 10";

  @TempDir Path dir;
  private ReportRunner report;

  @BeforeEach
  void start() {
    report = new ReportRunner(dir);
  }

  /** A new race in which "mine" takes so long, reported with those options. */
  private int race(double seconds, String options) throws Exception {
    report.save("new.json", steady(outside("mine"), seconds));
    return report.run("new.json" + options);
  }

  @Test
  void theFirstRaceStartsTheFileButNotUnderAGate() throws Exception {
    assertThatThrownBy(() -> race(1, GATE)).hasMessageContaining("no such file");
    assertThat(race(1, UP)).isZero();
    assertThat(report.printed()).contains("b.json did not exist, so these results start it.");
    race(2, UP);
    assertThat(report.printed()).contains("Compared with race 1 in", "mine (+100.0%)");
  }

  @Test
  void aFailedGateFailsWhateverIsReportedUntilTheChangeIsAccepted() throws Exception {
    report.save("old.json", steady(outside("mine"), 10));
    race(1, UP);
    assertThat(race(10, GATE)).isOne();
    assertThat(race(10, GATE + " --metric memory")).isZero();
    report.run("b.json --metric memory --export b.json");
    report.run("b.json --baseline old.json --export b.json");
    report.run("new.json" + UP);
    assertThat(race(10, GATE)).isOne();
    assertThat(report.races("b.json")).hasSize(4);
    assertThat(race(10, UP)).isZero();
    assertThat(race(10, GATE)).isZero();
  }

  @Test
  void slowdownsCannotCreepAndGainsAreKept() throws Exception {
    race(1, UP);
    assertThat(race(1.06, GATE)).isZero();
    assertThat(race(1.06 * 1.06, GATE)).isOne();
    assertThat(race(0.5, GATE)).isZero();
    assertThat(race(1, GATE)).isOne();
    assertThat(report.printed()).contains("Compared with race 4");
  }

  @Test
  void noRaceIsItsOwnBaseline() throws Exception {
    race(1, UP);
    assertThat(report.run("b.json --baseline b.json --fail-if-slower 10")).isOne();
    assertThat(report.printed()).contains("nothing to check");
    race(2, UP);
    assertThat(report.run("b.json --baseline b.json --fail-if-slower 10")).isOne();
    assertThat(report.printed()).contains("Compared with race 1");
  }

  @Test
  void aSingleRunOrAnInterruptedRaceSetsNoBar() throws Exception {
    race(1, UP);
    report.save("new.json", Samples.timed(outside("mine"), 2));
    report.run("new.json" + UP);
    report.save(
        "new.json", Samples.on(9, 1, Standing.INTERRUPTED, results(steady(outside("mine"), 2))));
    report.run("new.json" + UP);
    assertThat(race(1, GATE)).isZero();
    assertThat(report.printed()).contains("Compared with race 1");
  }

  @Test
  void aProgramThatIsEnteredByAnotherPathCannotBeJudgedUntilThatIsAccepted() throws Exception {
    report.save("b.json", steady(file("ann/M.java"), 1), steady(outside("other"), 1));
    for (String options : List.of(GATE, GATE, UP, GATE)) {
      boolean accepted = options.equals(UP) || report.races("b.json").size() > 3;
      report.save("new.json", steady(file("M.java"), 9), steady(outside("other"), 1));
      assertThat(report.run("new.json" + options)).isEqualTo(accepted ? 0 : 1);
      assertThat(report.printed().contains("cannot judge M.java")).isEqualTo(!accepted);
    }
  }

  @Test
  void aNewReferenceIsRefusedOnlyByAGateAndServesTheNextRace() throws Exception {
    race(1, UP);
    report.save("new.json", steady(outside("mine"), 1), steady(outside("r"), 1));
    assertThatThrownBy(() -> report.run("new.json --reference r" + GATE))
        .hasMessageContaining("no times for r");
    assertThat(report.run("new.json --reference r" + UP)).isZero();
    assertThat(report.printed()).contains("the next can use it");
    report.save("new.json", steady(outside("mine"), 1), steady(outside("r"), 1));
    assertThat(report.run("new.json --reference r" + GATE)).isZero();
  }

  @Test
  void onlyALoneRaceWithoutNotesIsReplaced() throws Exception {
    race(1, " --export b.json");
    race(2, " --export b.json");
    assertThat(report.races("b.json")).hasSize(1);
    report.edit("b.json", "\"mean\"", "\"note\": 1, \"mean\"", UTF_8);
    race(3, " --export b.json");
    race(4, " --export b.json");
    assertThat(report.races("b.json")).hasSize(3);
    assertThat(dir.resolve("b.json")).content(UTF_8).containsOnlyOnce("\"note\"");
  }

  @Test
  void theTitleAndTheUsersOwnFieldsStay() throws Exception {
    race(1, " --title Mine" + UP);
    report.edit("b.json", "\"mode\"", "\"notes\": \"für mich\", \"mode\"", UTF_8);
    JsonObject first = report.json("b.json");
    race(2, UP);
    race(1, UP);
    JsonObject last = report.json("b.json");
    assertThat(last.get("notes").getAsString()).isEqualTo("für mich");
    assertThat(last.get("title").getAsString()).isEqualTo("Mine");
    assertThat(last.getAsJsonArray("earlier")).hasSize(2).last().isEqualTo(first);
  }

  @Test
  void aReleasedHistoryIsCopiedWholeAndKeepsItsBar() throws Exception {
    Files.copy(Path.of("src/test/resources/results-v1-history.json"), dir.resolve("b.json"));
    JsonElement earlier = report.json("b.json").get("earlier");
    for (int again = 0; again < 2; again++) {
      assertThat(report.run("b.json --export copy.json")).isZero();
      assertThat(report.races("copy.json")).isEqualTo(report.races("b.json")).hasSize(5);
      assertThat(report.json("copy.json").get("notes").getAsString()).isEqualTo("für mich");
      assertThat(report.json("copy.json").get("earlier")).isEqualTo(earlier);
    }
    assertThat(report.run("b.json --baseline copy.json --fail-if-slower 10")).isOne();
    assertThat(report.printed()).contains("Compared with race 1", "judged by the runs alone");
  }

  @Test
  void mergingInPlaceLeavesNoCopiesAndNoGrowingWarnings() throws Exception {
    race(1, UP);
    report.save("late.json", steady(outside("late"), 3));
    report.edit(
        "late.json",
        "\"warnings\": []",
        "\"warnings\": [{\"kind\": \"busy\", \"values\": [\"50\"]}]",
        UTF_8);
    report.run("b.json late.json --export b.json");
    report.edit("b.json", "\"race\": 1,", "\"note\": \"one\", \"race\": 1,", UTF_8);
    report.edit("b.json", "\"race\": 2,", "\"note\": \"two\", \"race\": 2,", UTF_8);
    JsonObject once = report.json("b.json");
    report.run("b.json late.json --export b.json");
    assertThat(report.json("b.json")).isEqualTo(once);
    assertThat(once.keySet()).doesNotContain("earlier");
    assertThat(once.get("warnings"))
        .hasToString(
            "[\"in the race of late, the machine was busy: other processes took 50% of its CPUs"
                + " during the race\"]");
  }

  @Test
  void aDeeplyNestedFieldIsKept() throws Exception {
    race(1, UP);
    String deep = "[".repeat(254) + "]".repeat(254);
    report.edit("b.json", "\"mode\"", "\"deep\": " + deep + ", \"mode\"", UTF_8);
    race(2, UP);
    race(3, UP);
    assertThat(report.races("b.json")).hasSize(3);
    assertThat(Files.readString(dir.resolve("b.json")).replaceAll("\\s", "")).contains(deep);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "notes": "für mich", "mode" | windows-1252 | save it as UTF-8
          /* mine */ "mode"           | UTF-8        | A comment would be lost
          "a": 1, "a": 2, "mode"      | UTF-8        | has the field a twice
          "a": "\\ud800", "mode"      | UTF-8        | not plain JSON near $.a
          """)
  void whatCouldNotBeWrittenBackIsReadButNotRewritten(String edit, String charset, String why)
      throws Exception {
    race(1, UP);
    report.edit("b.json", "\"mode\"", edit, Charset.forName(charset));
    byte[] before = Files.readAllBytes(dir.resolve("b.json"));
    assertThat(report.run("b.json")).isZero();
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> race(2, " --export b.json"))
        .withMessageContaining(why);
    assertThat(dir.resolve("b.json")).hasBinaryContent(before);
  }

  @Test
  void racesThatEndTogetherAreAllKept() throws Exception {
    race(9, " --export b.json");
    List<Store> stores = Stream.generate(this::store).limit(4).toList();
    IntStream.range(0, 4)
        .parallel()
        .forEach(i -> stores.get(i).save(Samples.report(results(steady(outside("mine"), 1 + i)))));
    assertThat(report.races("b.json")).hasSize(4);
    assertThat(dir.toFile().list()).containsOnly("b.json", "new.json");
  }

  @Test
  void aDamageDuringTheRaceLeavesTheNewTimesElsewhere() throws Exception {
    race(1, UP);
    race(2, UP);
    Store store = store();
    Report slow = Samples.report(results(steady(outside("mine"), 2)));
    Files.writeString(dir.resolve("b.json"), "{");
    String message = store.save(slow).get(0);
    Path spare = Path.of(message.substring(message.indexOf(dir + File.separator + "results-")));
    assertThat(ResultsFile.read("results", spare).latest()).isEqualTo(slow);
    assertThat(dir.resolve("b.json")).hasContent("{");
  }

  @Test
  void aRaceThatWouldMakeTheFileTooLargeIsRefusedBeforeItStarts() {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> store().requireRoomFor(20, 100_000))
        .withMessageContaining("would pass 48 MB");
  }

  private Store store() {
    return new Store(List.of(), null, List.of(dir.resolve("b.json")), false);
  }
}
