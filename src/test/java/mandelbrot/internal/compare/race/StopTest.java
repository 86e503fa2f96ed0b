package mandelbrot.internal.compare.race;

import static mandelbrot.internal.compare.report.Samples.outside;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.verdicts.Gate;
import mandelbrot.internal.compare.verdicts.Question;
import mandelbrot.internal.compare.verdicts.RaceBaseline;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.process.Usage;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --runs auto} in simulated races, in which a round takes half a second. */
class StopTest {
  private static final int TRIALS = 3000;

  private final Random random = new Random(1);

  @ParameterizedTest
  @Tag("exhaustive")
  @CsvSource({
    // The entries, the noise, the share of runs that are 15% slower, and the budget.
    "2, 0.03, 0, 60",
    "2, 0.15, 0, 60",
    "2, 0.15, 0, 5",
    "2, 0.15, 0, 14",
    "2, 0.15, 0, 25",
    "2, 0.01, 0.5, 60",
    "2, 0.3, 0, 600",
    "4, 0.05, 0, 30"
  })
  void equalProgramsShowAClearDifferenceInAtMostOneRaceIn20(
      int entries, double noise, double share, int budget) {
    DoubleSupplier run =
        () -> Math.exp(noise * random.nextGaussian()) * (random.nextDouble() < share ? 1.15 : 1);
    double percent =
        percent(
            () -> race(entries, 1, run, budget, Samples::report),
            report -> Question.in(report).stream().anyMatch(one -> one.ratio().clear()));
    System.out.printf(
        "%d equal programs, noise %s, %s slow, %d s: clear in %.1f%%%n",
        entries, noise, share, budget, percent);
    assertThat(percent).isLessThanOrEqualTo(5);
  }

  @ParameterizedTest
  @Tag("exhaustive")
  @CsvSource({"1, PASSED", "1.2, FAILED"})
  void aGateOnANoisyMachineIsSettledRightly(double factor, Gate.Outcome right) {
    Function<Results, Report> gate =
        race -> Samples.report(race, "0").against(RaceBaseline.REFERENCE, 10.0);
    Supplier<Report> race =
        () -> race(2, factor, () -> Math.exp(0.1 * random.nextGaussian()), 60, gate);
    assertThat(percent(race, report -> report.changes().gate().outcome() == right))
        .isGreaterThan(99);
  }

  @Test
  void itStopsAtTheFirstLookThatSettlesOrElseWithTheBudget() {
    assertThat(rounds(2, 2, 0.01)).as("clear").isEqualTo(6);
    assertThat(rounds(2, 1, 0.0001)).as("within 1%").isEqualTo(6);
    assertThat(rounds(2, 1, 0.5)).as("never settled").isEqualTo(120);
    assertThat(rounds(1, 1, 0.5)).as("nothing asked").isEqualTo(10);
  }

  private int rounds(int entries, double factor, double noise) {
    Report report =
        race(entries, factor, () -> Math.exp(noise * random.nextGaussian()), 60, Samples::report);
    return report.results().timed().get(0).runs().size();
  }

  private static double percent(Supplier<Report> race, Predicate<Report> counts) {
    return 100.0 * Stream.generate(race).limit(TRIALS).filter(counts).count() / TRIALS;
  }

  /** The entry "1" takes {@code factor} times as long as the others. */
  private static Report race(
      int entries, double factor, DoubleSupplier run, int budget, Function<Results, Report> judge) {
    Stop stop =
        new Stop.WhenSettled(Duration.ofSeconds(budget), race -> judge.apply(Results.of(race)));
    List<List<Usage>> runs = Stream.<List<Usage>>generate(ArrayList::new).limit(entries).toList();
    Supplier<Race> soFar =
        () ->
            new Race(
                Samples.results().conditions().withStopped(stop.reason()),
                IntStream.range(0, entries)
                    .<Row>mapToObj(
                        i -> Samples.timed(outside("" + i), "", runs.get(i), null, List.of()))
                    .toList());
    for (int round = 0; !stop.isDue(round, round / 2.0, soFar); round++) {
      for (int i = 0; i < entries; i++) {
        runs.get(i).add(new Usage(run.getAsDouble() * (i == 1 ? factor : 1), null));
      }
    }
    return judge.apply(Results.of(soFar.get()));
  }
}
