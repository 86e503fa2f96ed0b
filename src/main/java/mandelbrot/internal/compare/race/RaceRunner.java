package mandelbrot.internal.compare.race;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import mandelbrot.internal.compare.git.Checkout;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Revision;
import mandelbrot.internal.compare.results.Row;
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
  private double done;
  private final Set<Warning> warnings = new LinkedHashSet<>();

  /** Closing it removes what was compiled for it. */
  public RaceRunner(Supervisor supervisor, Verifier verifier, Rules rules, Progress progress) {
    this.supervisor = supervisor;
    this.verifier = verifier;
    this.rules = rules;
    this.progress = progress;
    preparations = new Preparations(supervisor);
  }

  /** One for each entry. */
  public List<EntryRunner> runners(Lineup lineup) {
    return runners(lineup.slots(), "");
  }

  private List<EntryRunner> runners(Lineup lineup, Checkout checkout) {
    List<Lineup.Slot> slots = new ArrayList<>();
    for (Lineup.Slot slot : lineup.slots()) {
      Program old = checkout.programs().get(slot.program());
      if (old != null) {
        slots.add(new Lineup.Slot(slot.entry(), old, slot.setup().in(checkout.directory())));
      }
    }
    return runners(slots, " at " + checkout.revision().name());
  }

  /** Those that differ only in size share what their checks find. */
  private List<EntryRunner> runners(List<Lineup.Slot> slots, String suffix) {
    Map<Key, List<Check>> checks = new HashMap<>();
    List<EntryRunner> runners = new ArrayList<>();
    for (Lineup.Slot slot : slots) {
      Key anySize = slot.entry().key().without(Dimension.SIZE);
      List<Check> shared = checks.computeIfAbsent(anySize, none -> new ArrayList<>());
      runners.add(new EntryRunner(this, slot.entry().name() + suffix, slot, shared));
    }
    return runners;
  }

  /** Times the entries. After Ctrl-C, returns the runs that were checked. */
  public Race run(Lineup lineup) {
    return run(lineup, List.of());
  }

  /** The same, with the user's entries also as they are in each of those checkouts. */
  public Race run(Lineup lineup, List<Checkout> checkouts) {
    Fairness.of(lineup, rules.conditions().mode()).forEach(this::warn);
    Field field = new Field(runners(lineup), new LinkedHashMap<>(), new Control());
    checkouts.forEach(one -> field.old.put(one.revision(), runners(lineup, one)));
    try {
      untimed("preparing ", field.active(), EntryRunner::prepare);
      LoadMeter load = LoadMeter.start();
      // Smaller sizes come first, so that a timeout spares the larger ones.
      untimed("verifying ", field.active(), EntryRunner::verifyFirst);
      timeRounds(field);
      if (rules.discardsTimedOutput()) {
        // This catches a program that is right only once.
        untimed("verifying ", field.active(), EntryRunner::verifyLast);
      }
      load.warning().ifPresent(warnings::add);
    } catch (CancellationException e) {
      return race(field, EntryRunner::result, /* interrupted= */ true);
    }
    return race(field, EntryRunner::result, /* interrupted= */ false);
  }

  /** All that takes turns in one race. */
  private record Field(
      List<EntryRunner> current, Map<Revision, List<EntryRunner>> old, Control control) {
    List<EntryRunner> active() {
      return Stream.concat(current.stream(), old.values().stream().flatMap(List::stream))
          .filter(runner -> runner.failure().isEmpty())
          .toList();
    }

    /**
     * Whether nothing is left to time. A range still has its commits, but one revision has no
     * rival.
     */
    boolean isLost() {
      return (old.size() < 2 ? current : active())
          .stream().allMatch(runner -> runner.failure().isPresent());
    }
  }

  private void untimed(String doing, List<EntryRunner> runners, Consumer<EntryRunner> step) {
    for (EntryRunner runner : runners) {
      progress.update(done, doing + runner.name());
      step.accept(runner);
    }
  }

  private void timeRounds(Field field) {
    Stop stop = rules.stop();
    long start = System.nanoTime();
    DoubleSupplier seconds = () -> (System.nanoTime() - start) / 1e9;
    Supplier<Race> soFar = () -> race(field, EntryRunner::soFar, /* interrupted= */ false);
    for (int round = 0;
        !field.isLost() && !stop.isDue(round, seconds.getAsDouble(), soFar);
        round++) {
      List<EntryRunner> order = Turns.inRound(round, field.active());
      for (int turn = 0; turn < order.size(); turn++) {
        done = stop.share(round + (double) turn / order.size(), seconds.getAsDouble());
        EntryRunner runner = order.get(turn);
        progress.update(done, stop.doubt().isEmpty() ? "timing " + runner.name() : stop.doubt());
        runner.time();
      }
      if (rules.timesControl()) {
        field.control.sampleAfter(round + 1, stop.share(round + 1, seconds.getAsDouble()));
      }
    }
  }

  private Race race(Field field, Function<EntryRunner, Optional<Row>> result, boolean interrupted) {
    Function<List<EntryRunner>, List<Row>> rows =
        runners -> runners.stream().flatMap(runner -> result.apply(runner).stream()).toList();
    List<Row> current = rows.apply(field.current);
    List<Revision> revisions = new ArrayList<>();
    field.old.forEach((revision, runners) -> revisions.add(revision.with(rows.apply(runners))));
    return new Race(
        rules.conditions().withStopped(rules.stop().reason()),
        current,
        revisions,
        field.control.times(),
        List.copyOf(warnings),
        interrupted);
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
