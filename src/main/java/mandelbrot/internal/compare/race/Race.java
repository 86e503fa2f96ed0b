package mandelbrot.internal.compare.race;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import mandelbrot.internal.compare.programs.NotPreparedException;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Results.Warning;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.verify.Verifier;

/**
 * Runs a comparison: prepares every entry, checks each once, and then times them in interleaved
 * rounds, which spreads a machine's slow moments over all of them.
 */
public record Race(Supervisor supervisor, Verifier verifier, Machine machine, Progress progress) {
  /** After Ctrl-C, returns the runs that were checked. */
  public Results run(Lineup lineup, Rules rules) throws IOException {
    String date = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    Set<Warning> warnings = new LinkedHashSet<>();
    Consumer<Warning> warn =
        warning -> {
          progress.warn((warning.fact() + ". " + warning.advice()).strip());
          warnings.add(warning);
        };
    Fairness.of(lineup, rules.mode()).forEach(warn);
    List<Result> rows = new ArrayList<>();
    boolean interrupted = false;
    try (Preparations preparations = new Preparations(supervisor)) {
      EntryRunner.Shared shared =
          new EntryRunner.Shared(
              supervisor,
              verifier,
              preparations,
              rules,
              fact -> warn.accept(new Warning(fact, "")));
      List<EntryRunner> runners = new ArrayList<>();
      try {
        for (PlannedEntry planned : lineup.entries()) {
          progress.update(0, "preparing " + planned.entry().name());
          try {
            runners.add(new EntryRunner(planned, shared));
          } catch (NotPreparedException e) {
            rows.add(e.failureOf(planned.entry()));
          }
        }
        OtherLoad load = new OtherLoad(Cpus.HERE);
        runRounds(runners, rules);
        load.warning().ifPresent(warnings::add);
      } catch (CancellationException e) {
        interrupted = true;
      }
      runners.forEach(runner -> runner.conclude(rows::add, rows::add));
    }
    return new Results(
        machine,
        rules.mode(),
        rules.output(),
        List.of(new Results.Origin(1, date, rules.command(), List.of())),
        rows,
        List.copyOf(warnings),
        interrupted);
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
