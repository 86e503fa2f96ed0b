package mandelbrot.internal.compare.race;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.verdicts.Looks;
import mandelbrot.internal.compare.verdicts.Question;
import mandelbrot.internal.compare.verdicts.Report;

/** When the timed rounds of a race end. It is asked only between whole rounds. */
public sealed interface Stop permits Stop.AfterRounds, Stop.WhenSettled {
  /** The most that {@code --runs} takes. */
  int MOST_ROUNDS = 100_000;

  /** Whether so many rounds, which took so long and gave that race, are enough. */
  boolean isDue(int rounds, double seconds, Supplier<Race> soFar);

  /** How much of the race is surely over by then, from 0 to 1. */
  double share(double rounds, double seconds);

  /** The number of rounds, if that is known beforehand. */
  OptionalInt rounds();

  /** Why the race has ended, or would have if it ended now. */
  Conditions.Stopped reason();

  /** What is still in doubt, for a progress bar; may be empty. */
  default String doubt() {
    return "";
  }

  /** After a fixed number. */
  record AfterRounds(int count) implements Stop {
    @Override
    public boolean isDue(int rounds, double seconds, Supplier<Race> soFar) {
      return rounds >= count;
    }

    @Override
    public double share(double rounds, double seconds) {
      return rounds / count;
    }

    @Override
    public OptionalInt rounds() {
      return OptionalInt.of(count);
    }

    @Override
    public Conditions.Stopped reason() {
      return Conditions.Stopped.AFTER_RUNS;
    }
  }

  /** Once each question is settled, or the budget is spent. */
  final class WhenSettled implements Stop {
    /** Fewer give no interval, so these are run whatever they cost. */
    private static final int FEWEST_ROUNDS = 2;

    /** For a race that asks nothing, such as that of a lone entry. */
    private static final int ROUNDS_WITHOUT_QUESTION = 10;

    private final double budgetSeconds;
    private final Function<Race, Report> judge;
    private String doubt = "";
    private boolean spent;

    /** The judge gives the report that the race would get if it ended now. */
    public WhenSettled(Duration budget, Function<Race, Report> judge) {
      budgetSeconds = budget.toMillis() / 1e3;
      this.judge = judge;
    }

    @Override
    public boolean isDue(int rounds, double seconds, Supplier<Race> soFar) {
      spent = rounds >= MOST_ROUNDS || (rounds >= FEWEST_ROUNDS && seconds >= budgetSeconds);
      if (spent || !Looks.isDueAfter(rounds)) {
        return spent;
      }
      List<Question> questions = Question.in(judge.apply(soFar.get()));
      Optional<Question> open = questions.stream().filter(one -> !one.isSettled()).findFirst();
      doubt = open.map(one -> one.interval() + " for " + one.entry()).orElse("");
      return questions.isEmpty() ? rounds >= ROUNDS_WITHOUT_QUESTION : open.isEmpty();
    }

    @Override
    public double share(double rounds, double seconds) {
      return Math.min(1, seconds / budgetSeconds);
    }

    @Override
    public OptionalInt rounds() {
      return OptionalInt.empty();
    }

    @Override
    public Conditions.Stopped reason() {
      return spent ? Conditions.Stopped.AT_BUDGET : Conditions.Stopped.WHEN_SETTLED;
    }

    @Override
    public String doubt() {
      return doubt;
    }
  }
}
