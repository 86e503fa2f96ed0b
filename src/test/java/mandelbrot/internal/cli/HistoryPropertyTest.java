package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mandelbrot.internal.compare.report.Samples.outside;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.report.Samples.Standing;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.process.Usage;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random sequences of races, gates, reports, merges and notes on one file, beside a model of the
 * rule. An entry's figures move on a ladder of 6% steps, so slowdowns creep.
 */
class HistoryPropertyTest {
  private static final String UP = " --baseline b.json --export b.json";
  private static final List<String> NAMES = List.of("a", "b");

  /** An entry in one race: for each metric its rung. */
  private record Past(Map<Metric, Integer> rungs, boolean accepted) {}

  @TempDir Path dir;
  private ReportRunner report;
  private Random random;
  private final Map<String, List<Past>> model = new HashMap<>();
  private final List<Race> everyRace = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Boolean.getBoolean("exhaustive") ? 20 : 2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noSequenceLosesAnythingOrPassesARegression(int seed) throws Exception {
    report = new ReportRunner(dir);
    random = new Random(seed);
    race(Standing.ACCEPTED, 5);
    report.run("new.json" + UP);
    race(Standing.ACCEPTED, 5);
    report.run("new.json" + UP);
    for (int step = 0; step < 24; step++) {
      step();
      assertThat(report.races("b.json")).as("step " + step).isEqualTo(everyRace);
      assertThat(notes).allMatch(Files.readString(dir.resolve("b.json"))::contains);
    }
  }

  private void step() throws Exception {
    Metric metric = Metric.values()[random.nextInt(3)];
    String asked = " --metric " + metric;
    switch (random.nextInt(10)) {
      case 0 -> {
        race(random.nextBoolean() ? Standing.ACCEPTED : Standing.INTERRUPTED, random.nextInt(1, 6));
        report.run("new.json" + (random.nextBoolean() ? UP : " --export b.json"));
      }
      case 1 -> {
        race(Standing.ACCEPTED, 5);
        report.run("b.json new.json --export b.json");
      }
      case 2 -> report.run("b.json --export b.json" + asked);
      case 3 -> report.run("b.json --fail-if-slower 10" + UP + asked);
      case 4 -> {
        report.run("b.json --export copy.json");
        Files.move(
            dir.resolve("copy.json"), dir.resolve("b.json"), StandardCopyOption.REPLACE_EXISTING);
      }
      case 5 -> annotate();
      default -> gate(metric);
    }
  }

  private void annotate() throws IOException {
    String field =
        '"'
            + List.of("mode", "mean", "gated", "cpu", "size", "verdict").get(random.nextInt(6))
            + "\":";
    if (Files.readString(dir.resolve("b.json")).contains(field)) {
      notes.add("\"note " + notes.size() + '"');
      report.edit("b.json", field, notes.get(notes.size() - 1) + ": \"mine\", " + field, UTF_8);
    }
  }

  private void gate(Metric metric) throws Exception {
    Map<String, Integer> bars = new HashMap<>();
    NAMES.forEach(name -> bars.put(name, bar(model.get(name), metric)));
    race(Standing.GATED, 5);
    // Two rungs are 12%.
    boolean beyond =
        NAMES.stream().anyMatch(name -> latest(name).rungs.get(metric) - bars.get(name) >= 2);
    assertThat(report.run("new.json --fail-if-slower 10 --metric " + metric + UP))
        .as(report::printed)
        .isEqualTo(beyond ? 1 : 0);
  }

  /** The rule, said again. The runs have no noise, so a gain of one rung is clear. */
  private static int bar(List<Past> races, Metric metric) {
    int bar = 0;
    for (Past race : races) {
      int rung = race.rungs.get(metric);
      bar = race.accepted || rung < bar ? rung : bar;
    }
    return bar;
  }

  private Past latest(String name) {
    return model.get(name).get(model.get(name).size() - 1);
  }

  /** Saves the next race as new.json, and adds it to the model. */
  private void race(Standing standing, int runs) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (String name : NAMES) {
      Map<Metric, Integer> rungs = new HashMap<>();
      for (Metric metric : Metric.values()) {
        int before = model.containsKey(name) ? latest(name).rungs.get(metric) : 0;
        // A single run shows no gain clearly.
        rungs.put(
            metric, before + (runs == 1 ? 9 : List.of(-2, 0, 0, 1, 1).get(random.nextInt(5))));
      }
      model
          .computeIfAbsent(name, none -> new ArrayList<>())
          .add(new Past(rungs, standing == Standing.ACCEPTED && runs > 1));
      ToDoubleFunction<Metric> figure = metric -> Math.pow(1.06, rungs.get(metric));
      Usage.Resources used =
          new Usage.Resources(
              figure.applyAsDouble(Metric.CPU),
              0,
              (long) (1e8 * figure.applyAsDouble(Metric.MEMORY)));
      Usage run = new Usage(figure.applyAsDouble(Metric.WALL), used);
      rows.add(Samples.timed(outside(name), "", Collections.nCopies(runs, run), null, List.of()));
    }
    Results results =
        Samples.on(everyRace.size(), 1, standing, Samples.results(rows.toArray(Row[]::new)));
    everyRace.add(results.races().get(0));
    report.save("new.json", results);
  }
}
