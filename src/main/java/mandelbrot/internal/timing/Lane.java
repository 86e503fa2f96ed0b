package mandelbrot.internal.timing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import mandelbrot.internal.image.FileErrors;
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
final class Lane {
  /** What all lanes share. */
  record Track(
      Supervisor supervisor,
      Verifier verifier,
      Workshop workshop,
      Rules rules,
      Progress progress) {}

  private final Entry entry;
  private final Conditions conditions;
  private final Prepared prepared;
  private final Track track;
  private final boolean warm;
  private final List<Usage> runs = new ArrayList<>();
  private final List<JmhFork.Result> forks = new ArrayList<>();
  private @Nullable TimedCheck first;
  private @Nullable Failure failure;
  private boolean ranSinceLastCheck;

  Lane(Contender contender, Prepared prepared, Track track) {
    this.conditions = contender.conditions();
    this.prepared = prepared;
    this.track = track;
    warm = track.rules().mode() == Results.Mode.JMH;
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
    } else if (track.rules().leavesRunsUnseen()) {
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
        warm || track.rules().leavesRunsUnseen() ? warning -> {} : track.progress()::warn;
    return TimedCheck.of(
        track.verifier(), track.supervisor(), prepared.launch(), entry.size(), warnings);
  }

  private void timeUnseen() throws IOException {
    Outcome outcome = track.supervisor().run(prepared.launch(), null);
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
            track.rules().profilers(),
            requireNonNull(first).check().digest());
    Launch launch = JmhFork.launch(job, conditions, track.workshop().directory("JMH"));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Outcome outcome = track.supervisor().run(launch, stdout -> stdout.transferTo(printed));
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
    fail(status, List.of("It failed in " + run + " of " + track.rules().runs() + "."), diagnosis);
  }

  private void fail(String status, List<String> when, List<String> diagnosis) {
    List<String> sentences = new ArrayList<>(when);
    sentences.addAll(diagnosis);
    failure = new Failure(entry, status, sentences);
  }

  /** Hands over its times or its failure; neither, if the race ended before it was timed. */
  void conclude(Consumer<Timed> timed, Consumer<Failure> failed) {
    if (failure != null) {
      failed.accept(failure);
    } else if (ranSinceLastCheck) {
      String why =
          "Its output was discarded, and the race was interrupted before the last check. With"
              + " --output check, every finished run counts.";
      failed.accept(new Failure(entry, "not checked", List.of(why)));
    } else if (first != null && !runs.isEmpty()) {
      Double firstSeconds = warm ? null : first.usage().wallSeconds();
      timed.accept(
          new Timed(entry, first.check().digest(), List.copyOf(runs), firstSeconds, profile()));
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
