package mandelbrot.internal.compare.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.render.variant.Plan;
import mandelbrot.internal.render.variant.PlanFile;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import org.junit.jupiter.api.Test;

class TunerTest {
  private static final Machine MACHINE = new Machine("cpu", 2, "os", "jdk", "gpu", "build");
  private static final List<Variant> VARIANTS =
      List.of(Registry.SINGLE_THREADED, Registry.CERTIFIED, Registry.CUDA);

  private final List<String> raced = new ArrayList<>();
  private String wrong = "";
  private double boundary = 8e-8;
  private double gpuPixel = 1e-11;
  private Settings settings = Settings.using(Source.all());

  private Results race(List<Variant> variants, int size, int runs) {
    List<Row> rows = new ArrayList<>();
    for (Variant variant : variants) {
      String name = variant.label();
      raced.add(name + " " + size);
      double seconds =
          switch (name) {
            case "single-threaded" -> 0.05 + 7e-8 * size * size;
            case "certified" -> 0.06 + boundary * Math.pow(size, 1.5);
            default -> 0.7 + gpuPixel * size * size;
          };
      Entry entry = Samples.entry(name, Category.GAME_RULES, size, null, null);
      if (name.equals(wrong)) {
        rows.add(new Failed(entry, "wrong output", List.of()));
      } else {
        rows.add(Samples.timed(entry, "", List.of(new Usage(seconds, null)), null, List.of()));
      }
    }
    return Samples.results(rows.toArray(Row[]::new));
  }

  private Plan tune(Machine machine, Plan earlier) throws IOException {
    raced.clear();
    return new Tuner(this::race, machine, settings).tune(VARIANTS, earlier);
  }

  @Test
  void dropsTheHopelessButKeepsASlowStarterThatWinsLater() throws IOException {
    assertThat(tune(MACHINE, null).ranges())
        .containsExactly(
            new Plan.Range(1, 447, "single-threaded"),
            new Plan.Range(448, 32000, "certified"),
            new Plan.Range(32001, 1_000_000, "cuda"));
    assertThat(raced).doesNotContain("single-threaded 16000");
  }

  @Test
  void aWinnerThatGrowsTooSlowToTimeGivesWayToOneThatDoesNot() throws IOException {
    boundary = 3.2e-7;
    Plan plan = tune(MACHINE, null);
    assertThat(plan.winner(4000)).isEqualTo("certified");
    assertThat(plan.winner(64000)).isEqualTo("cuda");
    assertThat(raced).doesNotContain("certified 64000");
  }

  @Test
  void aSlowGpuDoesNotWinUnopposed() throws IOException {
    boundary = 2e-7;
    gpuPixel = 1e-9;
    Plan plan = tune(MACHINE, null);
    assertThat(raced).contains("certified 64000", "cuda 64000");
    assertThat(plan.winner(64000)).isEqualTo("certified");
    assertThat(plan.winner(1_000_000)).isEqualTo("certified");
  }

  @Test
  void timingsServeOnlyTheGpuAndTheSourcesThatTheyWereTakenWith() throws IOException {
    Plan first = tune(MACHINE, null);
    settings = new Settings(1, Source.all(), 1, Settings.GPU_MEMORY, Log.SILENT);
    tune(MACHINE, first);
    assertThat(raced).isNotEmpty().allMatch(race -> race.startsWith("cuda"));
    settings = new Settings(1, Set.of(Source.THREADS), 0, Settings.GPU_MEMORY, Log.SILENT);
    Plan withoutSimd = tune(MACHINE, first);
    assertThat(raced).isNotEmpty().allMatch(race -> race.startsWith("certified"));
    assertThat(PlanFile.parse(PlanFile.format(withoutSimd))).isEqualTo(withoutSimd);
  }

  @Test
  void aWrongVariantNeverWins() throws IOException {
    wrong = "cuda";
    assertThat(tune(MACHINE, null).ranges()).extracting(Plan.Range::variant).doesNotContain("cuda");
  }

  @Test
  void reusesJustTheTimingsThatStillHold() throws IOException {
    Plan first = tune(MACHINE, null);
    List<String> all = List.copyOf(raced);
    assertThat(tune(MACHINE, first)).isEqualTo(first);
    assertThat(raced).isEmpty();
    tune(new Machine("cpu", 2, "os", "jdk", "another", "build"), first);
    assertThat(raced).isNotEmpty().allMatch(race -> race.startsWith("cuda"));
    tune(new Machine("cpu", 2, "os", "another", "gpu", "build"), first);
    assertThat(raced).isEqualTo(all);
  }
}
