package mandelbrot.internal.compare.race;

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
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Verifier;

/**
 * The one way to prepare and run entries. A whole race prepares every entry, checks each once, and
 * then times them in interleaved rounds, which spreads a machine's slow moments over all of them.
 */
public final class RaceRunner implements AutoCloseable {
  /** Receives the progress of long work. */
  public interface Progress {
    /** {@code done} runs from 0 to 1. */
    void update(double done, String doing);

    /** Something makes the results less exact than usual. A warning may come many times. */
    default void warn(String warning) {}
  }

  final Supervisor supervisor;
  final Verifier verifier;
  final Rules rules;
  final Preparations preparations;
  private final Progress progress;
  private final Set<Warning> warnings = new LinkedHashSet<>();

  /** Closing it removes what was compiled for it. */
  public RaceRunner(Supervisor supervisor, Verifier verifier, Rules rules, Progress progress) {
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

  /** Times the entries. After Ctrl-C, returns the runs that were checked. */
  public Race run(Lineup lineup) {
    Fairness.of(lineup, rules.conditions().mode()).forEach(this::warn);
    List<EntryRunner> runners = runners(lineup);
    Control control = new Control();
    boolean interrupted = false;
    try {
      for (EntryRunner runner : runners) {
        progress.update(0, "preparing " + runner.name());
        runner.prepare();
      }
      LoadMeter load = LoadMeter.start();
      runRounds(runners, control);
      load.warning().ifPresent(warnings::add);
    } catch (CancellationException e) {
      interrupted = true;
    }
    List<Result> rows = runners.stream().flatMap(runner -> runner.result().stream()).toList();
    return new Race(rules.conditions(), rows, control.times(), List.copyOf(warnings), interrupted);
  }

  private void runRounds(List<EntryRunner> runners, Control control) {
    // If timed output is discarded, a last check catches a program that is right only once.
    int rounds = 1 + rules.runs() + (rules.discardsTimedOutput() ? 1 : 0);
    for (int round = 0; round < rounds; round++) {
      boolean timing = round >= 1 && round <= rules.runs();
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
      if (timing && rules.timesControl()) {
        control.sampleAfter(round, rules.runs());
      }
    }
  }

  void warn(Warning warning) {
    progress.warn((warning.fact() + ". " + warning.advice()).strip());
    warnings.add(warning);
  }

  @Override
  public void close() {
    preparations.close();
  }
}
