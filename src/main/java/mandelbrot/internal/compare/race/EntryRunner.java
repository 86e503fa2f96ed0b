package mandelbrot.internal.compare.race;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import mandelbrot.internal.compare.programs.Conditions;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.PreparedProgram;
import mandelbrot.internal.compare.race.jmh.ForkFailure;
import mandelbrot.internal.compare.race.jmh.JmhFork;
import mandelbrot.internal.compare.race.jmh.JmhJob;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.TimedCheck;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;

/** One contender's runs in a race. One that fails takes all its times with it. */
final class EntryRunner {
  /** What all runners share. */
  record Shared(
      Supervisor supervisor,
      Verifier verifier,
      Preparations preparations,
      Rules rules,
      Progress progress) {}

  private final Entry entry;
  private final Conditions conditions;
  private final PreparedProgram prepared;
  private final Shared shared;
  private final boolean warm;
  private final List<Usage> runs = new ArrayList<>();
  private final List<JmhFork.Result> forks = new ArrayList<>();
  private @Nullable TimedCheck first;
  private @Nullable FailedEntry failure;
  private boolean ranSinceLastCheck;

  EntryRunner(PlannedEntry contender, PreparedProgram prepared, Shared shared) {
    this.conditions = contender.conditions();
    this.prepared = prepared;
    this.shared = shared;
    warm = shared.rules().mode() == Results.Mode.JMH;
    Recipe recipe = prepared.recipe();
    // JMH starts every fork alike.
    entry = contender.entry().with(warm ? recipe.with(Recipe.Start.PLAIN_JAVA) : recipe);
  }

  String name() {
    return entry.name();
  }

  boolean hasFailed() {
    return failure != null;
  }

  /** One run. If trouble on our side leaves it without a verdict, the entry gets no time. */
  void run(boolean timed) {
    try {
      if (timed) {
        time();
      } else {
        verify();
      }
    } catch (IOException e) {
      String why = "A run could not be judged. The trouble is the suite's, not the program's: ";
      fail("not judged", List.of(), List.of(why + Printable.of(FileErrors.cause(e))));
    }
  }

  /** One run that is checked and does not count. */
  private void verify() throws IOException {
    TimedCheck run = checkedRun();
    if (!run.check().passed()) {
      List<String> when =
          first == null ? List.of() : List.of("It failed the check after the timed runs.");
      fail(run.check().status(), when, run.check().diagnosis());
    }
    if (first == null) {
      first = run;
    }
    ranSinceLastCheck = false;
  }

  /** One run that counts. */
  private void time() throws IOException {
    if (warm) {
      timeFork();
    } else if (shared.rules().leavesRunsUnseen()) {
      timeUnseen();
    } else {
      TimedCheck run = checkedRun();
      Check check = run.check();
      if (check.passed()) {
        runs.add(run.usage());
      } else {
        failRun(check.status(), check.diagnosis());
      }
    }
  }

  private TimedCheck checkedRun() throws IOException {
    Consumer<String> warnings =
        warm || shared.rules().leavesRunsUnseen() ? warning -> {} : shared.progress()::warn;
    return TimedCheck.of(
        shared.verifier(), shared.supervisor(), prepared.launch(), entry.size(), warnings);
  }

  private void timeUnseen() throws IOException {
    Outcome outcome = shared.supervisor().run(prepared.launch(), null);
    if (outcome.succeeded()) {
      runs.add(outcome.usage());
      ranSinceLastCheck = true;
    } else {
      failRun(outcome.summary(), outcome.explain(prepared.launch()));
    }
  }

  private void timeFork() throws IOException {
    JmhJob job =
        new JmhJob(
            requireNonNull(prepared.warm()),
            conditions.size(),
            conditions.settings(),
            conditions.flags().words(),
            shared.rules().profilers(),
            requireNonNull(first).check().digest());
    Launch launch = JmhFork.launch(job, conditions, shared.preparations().directory("JMH"));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Outcome outcome = shared.supervisor().run(launch, stdout -> stdout.transferTo(printed));
    try {
      JmhFork.Result fork = JmhFork.resultOf(job, launch, outcome, printed.toString(UTF_8));
      forks.add(fork);
      runs.add(new Usage(fork.seconds(), null));
    } catch (ForkFailure e) {
      failRun(e.status(), e.diagnosis());
    }
  }

  private void failRun(String status, List<String> diagnosis) {
    String run = (warm ? "JMH fork " : "timed run ") + (runs.size() + 1);
    fail(status, List.of("It failed in " + run + " of " + shared.rules().runs() + "."), diagnosis);
  }

  private void fail(String status, List<String> when, List<String> diagnosis) {
    List<String> sentences = new ArrayList<>(when);
    sentences.addAll(diagnosis);
    failure = new FailedEntry(entry, status, sentences);
  }

  /** Hands over its times or its failure; neither, if the race ended before it was timed. */
  void conclude(Consumer<TimedEntry> timed, Consumer<FailedEntry> failed) {
    if (failure != null) {
      failed.accept(failure);
    } else if (ranSinceLastCheck) {
      String why =
          "Its output was discarded, and the race was interrupted before the last check. With"
              + " --output check, every finished run counts.";
      failed.accept(new FailedEntry(entry, "not checked", List.of(why)));
    } else if (first != null && !runs.isEmpty()) {
      Double firstSeconds = warm ? null : first.usage().wallSeconds();
      timed.accept(
          new TimedEntry(
              entry, first.check().digest(), List.copyOf(runs), firstSeconds, profile()));
    }
  }

  /** That of the fork with the median time. */
  private List<String> profile() {
    return forks.stream()
        .sorted(Comparator.comparingDouble(JmhFork.Result::seconds))
        .skip(forks.size() / 2)
        .findFirst()
        .map(JmhFork.Result::profile)
        .orElse(List.of());
  }
}
