package mandelbrot.internal.cli.options;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.OptionalInt;
import java.util.function.Function;
import mandelbrot.internal.compare.race.Stop;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how long a race goes on. */
public final class StopOptions {
  private static final Duration USUAL_BUDGET = Duration.ofMinutes(1);

  /** Starting and checking even the shortest run takes about this long. */
  private static final int LEAST_MILLIS_A_RUN = 5;

  @Option(
      names = "--runs",
      paramLabel = "R|auto",
      description =
          "Timed runs of each entry, or auto to go on until the result is settled (default: auto"
              + " for old against new, else 10, or 5 JMH forks).")
  @Nullable String runs;

  @Option(
      names = "--budget",
      paramLabel = "SECONDS",
      description = "The time after which --runs auto starts no more rounds (default: 60).")
  @Nullable Duration budget;

  /**
   * The rule for stopping.
   *
   * @param usual the number of rounds unless one is asked for; empty for auto
   */
  public Stop stop(OptionalInt usual, Function<Race, Report> judge) {
    if (runs == null && budget == null && usual.isPresent()) {
      return new Stop.AfterRounds(usual.getAsInt());
    }
    if (runs == null || runs.strip().equalsIgnoreCase("auto")) {
      return new Stop.WhenSettled(requireNonNullElse(budget, USUAL_BUDGET), judge);
    }
    if (budget != null) {
      throw new UsageException("--budget is for --runs auto, not for a fixed number of runs");
    }
    return new Stop.AfterRounds(Values.integer("--runs", runs, 1, Stop.MOST_ROUNDS));
  }

  /** The most rounds that so many entries could get through. */
  public int mostRounds(Stop stop, int entries) {
    long inBudget =
        requireNonNullElse(budget, USUAL_BUDGET).toMillis()
            / LEAST_MILLIS_A_RUN
            / Math.max(1, entries);
    return stop.rounds().orElse((int) Math.min(Stop.MOST_ROUNDS, inBudget + 2));
  }
}
