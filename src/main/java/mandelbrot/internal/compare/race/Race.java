package mandelbrot.internal.compare.race;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import mandelbrot.internal.compare.programs.NotPreparedException;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.verify.Verifier;

/**
 * Runs a comparison: prepares every entry, checks each once, and then times them in interleaved
 * rounds, which spreads a machine's slow moments over all of them.
 */
public final class Race {
  private final Supervisor supervisor;
  private final Verifier verifier;
  private final Machine machine;
  private final Progress progress;

  /** A race on this machine. */
  public Race(Supervisor supervisor, Verifier verifier, Machine machine, Progress progress) {
    this.supervisor = supervisor;
    this.verifier = verifier;
    this.machine = machine;
    this.progress = progress;
  }

  /** After Ctrl-C, returns the runs that were checked. */
  public Results run(List<PlannedEntry> entries, Rules rules) throws IOException {
    List<EntryRunner> runners = new ArrayList<>();
    List<TimedEntry> timed = new ArrayList<>();
    List<FailedEntry> failures = new ArrayList<>();
    Set<String> warnings = new LinkedHashSet<>();
    Consumer<String> warn =
        warning -> {
          progress.warn(warning);
          warnings.add(warning);
        };
    boolean interrupted = false;
    try (Preparations preparations = new Preparations(supervisor)) {
      EntryRunner.Shared shared =
          new EntryRunner.Shared(supervisor, verifier, preparations, rules, warn);
      try {
        for (PlannedEntry planned : entries) {
          progress.update(0, "preparing " + planned.entry().name());
          try {
            runners.add(new EntryRunner(planned, shared));
          } catch (NotPreparedException e) {
            failures.add(e.failureOf(planned.entry()));
          }
        }
        OtherLoad load = new OtherLoad(Cpus.HERE);
        runRounds(runners, rules);
        load.warning().ifPresent(warnings::add);
      } catch (CancellationException e) {
        interrupted = true;
      }
      runners.forEach(runner -> runner.conclude(timed::add, failures::add));
    }
    List<String> lineup = entries.stream().map(planned -> planned.entry().name()).toList();
    return new Results(
        machine,
        rules.mode(),
        rules.output(),
        timed,
        failures,
        interrupted,
        new Results.Details("", lineup, List.copyOf(warnings)));
  }

  private void runRounds(List<EntryRunner> runners, Rules rules) {
    // If timed output is discarded, a last check catches a program that is right only once.
    int rounds = 1 + rules.runs() + (rules.discardsTimedOutput() ? 1 : 0);
    for (int round = 0; round < rounds; round++) {
      boolean timing = round >= 1 && round <= rules.runs();
      for (int turn = 0; turn < runners.size(); turn++) {
        // Each round starts one runner later, so that none always goes first.
        EntryRunner runner = runners.get((round + turn) % runners.size());
        runners.forEach(runner::skipIfSmallerTimedOut);
        if (runner.hasFailed()) {
          continue;
        }
        progress.update(
            (round + (double) turn / runners.size()) / rounds,
            (timing ? "timing " : "verifying ") + runner.name());
        runner.run(timing);
      }
    }
  }
}
