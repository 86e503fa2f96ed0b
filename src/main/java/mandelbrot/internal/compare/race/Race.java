package mandelbrot.internal.compare.race;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Results.Mode;
import mandelbrot.internal.compare.results.Results.Origin;
import mandelbrot.internal.compare.results.Results.Output;
import mandelbrot.internal.compare.results.Results.Warning;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;

/**
 * The one way to prepare and run entries. A whole race prepares every entry, checks each once, and
 * then times them in interleaved rounds, which spreads a machine's slow moments over all of them.
 */
public final class Race implements AutoCloseable {
  /** Receives the progress of long work. */
  public interface Progress {
    /** {@code done} runs from 0 to 1. */
    void update(double done, String doing);

    /** Something makes the results less exact than usual. A warning may come many times. */
    default void warn(String warning) {}
  }

  /**
   * How a race is run.
   *
   * @param runs of each entry; with JMH, forks
   * @param verifyAt more sizes at which an entry must be right, though it is not timed there
   * @param profilers JMH's, each as its {@code -prof} takes them
   * @param brief see {@link JmhJob#brief}
   * @param keep the directory in which to keep what each entry prints, and its profiles
   */
  public record Rules(
      Mode mode,
      Output output,
      int runs,
      List<Integer> verifyAt,
      List<String> profilers,
      boolean brief,
      @Nullable Path keep) {
    /** Whole processes, with every run checked. */
    public Rules(int runs, @Nullable Path keep) {
      this(Mode.WHOLE_PROCESS, Output.CHECK, runs, List.of(), List.of(), false, keep);
    }

    /** Whether nothing checks the output of a timed run. A JMH fork checks its own. */
    boolean discardsTimedOutput() {
      return mode == Mode.WHOLE_PROCESS && output == Output.DISCARD;
    }
  }

  final Supervisor supervisor;
  final Verifier verifier;
  final Rules rules;
  final Preparations preparations;
  private final Progress progress;
  private final Set<Warning> warnings = new LinkedHashSet<>();

  /** Closing it removes what was compiled for it. */
  public Race(Supervisor supervisor, Verifier verifier, Rules rules, Progress progress) {
    this.supervisor = supervisor;
    this.verifier = verifier;
    this.rules = rules;
    this.progress = progress;
    preparations = new Preparations(supervisor);
  }

  /** One for each entry. Those that differ only in size share what their checks find. */
  public List<EntryRunner> runners(Lineup lineup) {
    Map<Key, List<Check>> checks = new HashMap<>();
    List<EntryRunner> runners = new ArrayList<>();
    for (Lineup.Slot slot : lineup.slots()) {
      Key anySize = slot.entry().key().without(Dimension.SIZE);
      runners.add(
          new EntryRunner(this, slot, checks.computeIfAbsent(anySize, none -> new ArrayList<>())));
    }
    return runners;
  }

  /**
   * Times the entries. After Ctrl-C, returns the runs that were checked.
   *
   * @param command the command line that asked for all this, to be saved with the results
   */
  public Results run(Lineup lineup, String command) {
    Origin origin =
        new Origin(
            1,
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            command,
            rules.verifyAt,
            Cpus.HERE.quota().stream().boxed().findFirst().orElse(null));
    Fairness.of(lineup, rules.mode).forEach(this::warn);
    List<EntryRunner> runners = runners(lineup);
    boolean interrupted = false;
    try {
      for (EntryRunner runner : runners) {
        progress.update(0, "preparing " + runner.name());
        runner.prepare();
      }
      Fairness.loadDuring(Cpus.HERE, () -> System.nanoTime() / 1e9, () -> runRounds(runners))
          .ifPresent(warnings::add);
    } catch (CancellationException e) {
      interrupted = true;
    }
    List<Result> rows = runners.stream().flatMap(runner -> runner.result().stream()).toList();
    return new Results(
        Host.describe(),
        rules.mode,
        rules.output,
        List.of(origin),
        rows,
        List.copyOf(warnings),
        interrupted);
  }

  private void runRounds(List<EntryRunner> runners) {
    // If timed output is discarded, a last check catches a program that is right only once.
    int rounds = 1 + rules.runs + (rules.discardsTimedOutput() ? 1 : 0);
    for (int round = 0; round < rounds; round++) {
      boolean timing = round >= 1 && round <= rules.runs;
      for (int turn = 0; turn < runners.size(); turn++) {
        // Each round starts one runner later, so that none always goes first.
        EntryRunner runner = runners.get((round + turn) % runners.size());
        if (runner.failure().isPresent()) {
          continue;
        }
        progress.update(
            (round + (double) turn / runners.size()) / rounds,
            (timing ? "timing " : "verifying ") + runner.name());
        if (timing) {
          runner.time();
        } else if (round == 0) {
          runner.verifyFirst();
        } else {
          runner.verifyLast();
        }
      }
    }
  }

  void warn(Warning warning) {
    progress.warn((warning.fact() + ". " + warning.advice()).strip());
    warnings.add(warning);
  }

  void warn(String fact) {
    warn(new Warning(fact, ""));
  }

  @Override
  public void close() {
    preparations.close();
  }
}
