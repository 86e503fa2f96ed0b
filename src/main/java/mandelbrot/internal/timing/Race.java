package mandelbrot.internal.timing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.verify.Verifier;

/**
 * The stopwatch: prepares every contender, checks each once, and then times them in interleaved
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
  public Results run(List<Contender> contenders, Rules rules) throws IOException {
    List<Lane> lanes = new ArrayList<>();
    List<Failure> failures = new ArrayList<>();
    boolean interrupted = false;
    try (Workshop workshop = new Workshop(supervisor)) {
      Lane.Track track = new Lane.Track(supervisor, verifier, workshop, rules, progress);
      for (Contender contender : contenders) {
        progress.update(0, "preparing " + contender.entry().name());
        try {
          lanes.add(new Lane(contender, contender.prepare(workshop), track));
        } catch (NotPreparedException e) {
          failures.add(e.failureOf(contender.entry()));
        }
      }
      runRounds(lanes, rules);
    } catch (CancellationException e) {
      interrupted = true;
    }
    List<Timed> timed = new ArrayList<>();
    lanes.forEach(lane -> lane.conclude(timed::add, failures::add));
    return new Results(machine, rules.mode(), rules.output(), timed, failures, interrupted);
  }

  private void runRounds(List<Lane> lanes, Rules rules) {
    // If timed runs go unseen, a last check is what catches a program that is right only once.
    int rounds = 1 + rules.runs() + (rules.leavesRunsUnseen() ? 1 : 0);
    for (int round = 0; round < rounds; round++) {
      boolean timing = round >= 1 && round <= rules.runs();
      for (int turn = 0; turn < lanes.size(); turn++) {
        // Each round starts one lane later, so that none always goes first.
        Lane lane = lanes.get((round + turn) % lanes.size());
        if (lane.hasFailed()) {
          continue;
        }
        progress.update(
            (round + (double) turn / lanes.size()) / rounds,
            (timing ? "timing " : "verifying ") + lane.name());
        lane.run(timing);
      }
    }
  }
}
