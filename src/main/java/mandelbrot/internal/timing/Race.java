package mandelbrot.internal.timing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;

/**
 * The stopwatch: verifies every contender, times them in interleaved rounds, and verifies them
 * again.
 *
 * <p>Interleaving spreads a machine's slow moments over all contenders. Timed runs discard their
 * output, so the second verification is what catches a program that is right only the first time.
 */
public final class Race {
  /** A contender's state as the race goes on. */
  private static final class Lane {
    final Contender contender;
    final List<Usage> runs = new ArrayList<>();
    String digest = "";
    @Nullable Failure failure;

    Lane(Contender contender) {
      this.contender = contender;
    }

    void fail(String status, List<String> diagnosis) {
      failure = new Failure(contender.entry(), status, diagnosis);
    }
  }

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

  /** After Ctrl-C, returns the runs that finished. */
  public Results run(List<Contender> contenders, Results.Mode mode, int runs) throws IOException {
    List<Lane> lanes = contenders.stream().map(Lane::new).toList();
    int rounds = runs + 2;
    boolean interrupted = false;
    try {
      for (int round = 0; round < rounds; round++) {
        boolean verifying = round == 0 || round == rounds - 1;
        for (int turn = 0; turn < lanes.size(); turn++) {
          // Each round starts one lane later, so that none always goes first.
          Lane lane = lanes.get((round + turn) % lanes.size());
          if (lane.failure != null) {
            continue;
          }
          progress.update(
              (round + (double) turn / lanes.size()) / rounds,
              (verifying ? "verifying " : "timing ") + lane.contender.entry().name());
          if (verifying) {
            verify(lane);
          } else if (mode == Results.Mode.JMH) {
            timeFork(lane);
          } else {
            timeProcess(lane);
          }
        }
      }
    } catch (CancellationException e) {
      interrupted = true;
    }
    List<Timed> timed = new ArrayList<>();
    List<Failure> failures = new ArrayList<>();
    for (Lane lane : lanes) {
      if (lane.failure != null) {
        failures.add(lane.failure);
      } else if (!lane.runs.isEmpty()) {
        timed.add(
            new Timed(
                lane.contender.entry(), lane.digest, List.copyOf(lane.runs), null, List.of()));
      }
    }
    return new Results(machine, mode, Results.Output.DISCARD, timed, failures, interrupted);
  }

  private void verify(Lane lane) throws IOException {
    Check check =
        verifier.program(supervisor, lane.contender.launch(), lane.contender.entry().size());
    lane.digest = check.digest();
    if (!check.passed()) {
      lane.fail(check.status(), check.diagnosis());
    }
  }

  private void timeProcess(Lane lane) throws IOException {
    Launch launch = lane.contender.launch();
    Outcome outcome = supervisor.run(launch, null);
    if (outcome.succeeded()) {
      lane.runs.add(outcome.usage());
    } else {
      lane.fail(outcome.summary(), outcome.explain(launch));
    }
  }

  private void timeFork(Lane lane) throws IOException {
    Launch fork = requireNonNull(lane.contender.jmh());
    List<String> command = new ArrayList<>(fork.command());
    command.add(lane.digest);
    Launch launch = new Launch(command, fork.environment(), fork.timeout());
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Outcome outcome = supervisor.run(launch, stdout -> stdout.transferTo(printed));
    OptionalDouble seconds = JmhFork.secondsIn(printed.toString(UTF_8));
    if (outcome.succeeded() && seconds.isPresent()) {
      lane.runs.add(new Usage(seconds.getAsDouble(), null));
    } else if (outcome.succeeded()) {
      lane.fail("failed", List.of("JMH reported no time."));
    } else {
      boolean wrong = outcome.stderrTail().contains(RenderBenchmark.WRONG_OUTPUT);
      lane.fail(wrong ? "wrong output" : outcome.summary(), outcome.explain(launch));
    }
  }
}
