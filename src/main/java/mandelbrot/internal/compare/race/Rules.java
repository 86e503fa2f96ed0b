package mandelbrot.internal.compare.race;

import java.nio.file.Path;
import java.util.List;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import org.jspecify.annotations.Nullable;

/**
 * How a race is run.
 *
 * @param conditions all that is saved with it
 * @param stop when there have been enough runs of each entry; with JMH, forks
 * @param profilers JMH's, each as its {@code -prof} takes them
 * @param timesControl whether the machine's speed is measured between the rounds
 * @param keep the directory in which to keep what each entry prints, and its profiles
 */
public record Rules(
    Conditions conditions,
    Stop stop,
    List<String> profilers,
    boolean timesControl,
    @Nullable Path keep) {

  public static Rules of(Conditions conditions, Stop stop) {
    return new Rules(conditions, stop, List.of(), false, null);
  }

  /** Whole processes with every run checked, for results that are not saved. */
  public static Rules checked(int runs) {
    return of(
        Conditions.now("", Mode.WHOLE_PROCESS, Output.CHECK, List.of()),
        new Stop.AfterRounds(runs));
  }

  public Rules profiledBy(List<String> some) {
    return new Rules(conditions, stop, some, timesControl, keep);
  }

  public Rules withControl(boolean wanted) {
    return new Rules(conditions, stop, profilers, wanted, keep);
  }

  public Rules keepingIn(@Nullable Path directory) {
    return new Rules(conditions, stop, profilers, timesControl, directory);
  }

  boolean isWarm() {
    return conditions.mode() == Mode.JMH;
  }

  /** Whether nothing checks the output of a timed run. A JMH fork checks its own. */
  boolean discardsTimedOutput() {
    return !isWarm() && conditions.output() == Output.DISCARD;
  }
}
