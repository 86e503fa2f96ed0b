package mandelbrot.internal.compare.race;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.Conditions;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.programs.NotPreparedException;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.PreparedProgram;
import mandelbrot.internal.compare.race.jmh.ForkFailure;
import mandelbrot.internal.compare.race.jmh.JmhFork;
import mandelbrot.internal.compare.race.jmh.JmhJob;
import mandelbrot.internal.compare.race.jmh.Profilers;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.output.FileErrors;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.verify.Verifier;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Makes one entry's runs in a race. If any run fails, all of the entry's times are dropped. */
final class EntryRunner {
  /** What all runners share. */
  record Shared(
      Supervisor supervisor,
      Verifier verifier,
      Preparations preparations,
      Rules rules,
      Consumer<String> warnings) {}

  /** A JMH fork's result, and where its profilers wrote. */
  private record Fork(JmhFork.Result result, Path files) {}

  private final Entry entry;
  private final Conditions conditions;
  private final PreparedProgram prepared;
  private final Shared shared;
  private final Rules rules;
  private final boolean warm;
  private final EntryFolder folder;

  /** Where the JVM writes the recordings and logs that its flags ask for, if they do. */
  private final @Nullable Path jvmFiles;

  private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
  private final List<Usage> runs = new ArrayList<>();
  private final List<Fork> forks = new ArrayList<>();

  private Verifier.@Nullable Run first;
  private @Nullable Failed failure;
  private boolean ranSinceLastCheck;

  /** Prepares the program. */
  EntryRunner(PlannedEntry planned, Shared shared) throws NotPreparedException, IOException {
    JvmFlags flags = planned.conditions().flags();
    jvmFiles =
        planned.program().takesJvm() && flags.writesFiles()
            ? shared.preparations().directory("the JVM's files of " + planned.entry().name())
            : null;
    conditions = planned.conditions().with(jvmFiles == null ? flags : flags.writingTo(jvmFiles));
    prepared = planned.program().prepare(conditions, shared.preparations());
    this.shared = shared;
    rules = shared.rules();
    warm = rules.mode() == Results.Mode.JMH;
    Recipe recipe = prepared.recipe().confinedTo(conditions.cpus());
    if (jvmFiles != null) {
      // What is there so far comes from preparing.
      FileUtils.cleanDirectory(jvmFiles.toFile());
      recipe =
          new Recipe(
              requireNonNull(recipe.commandLine()).replace(jvmFiles.toString(), "."),
              recipe.build(),
              recipe.start());
    }
    // JMH starts every fork alike.
    entry = planned.entry().with(warm ? recipe.with(Recipe.Start.PLAIN_JAVA) : recipe);
    Path profiles =
        Profilers.directoryNamedBy(rules.profilers()).orElse(Path.of("mandelbrot-profiles"));
    folder = new EntryFolder(requireNonNullElse(rules.keep(), profiles), entry, shared.warnings());
  }

  String name() {
    return entry.name();
  }

  boolean hasFailed() {
    return failure != null;
  }

  /**
   * Gives up before the first run if the other is the same entry at a smaller size, and has timed
   * out.
   */
  void skipIfSmallerTimedOut(EntryRunner other) {
    if (first == null
        && failure == null
        && other.failure != null
        && other.failure.status().equals(Outcome.TIMED_OUT_SUMMARY)
        && other.entry.size() < entry.size()
        && other.entry.key().without(Dimension.SIZE).equals(entry.key().without(Dimension.SIZE))) {
      fail(
          "skipped",
          List.of(),
          List.of(
              "It timed out at N=" + other.entry.size() + ", so it was not tried at this size."));
    }
  }

  /** One run. If the suite's own I/O fails and the run cannot be judged, the entry gets no time. */
  void run(boolean timed) {
    String run = timed ? (warm ? "JMH fork " : "timed run ") + (runs.size() + 1) : "check";
    try {
      if (timed) {
        time("It failed in " + run + " of " + rules.runs() + ".");
      } else {
        verify();
      }
    } catch (IOException e) {
      String why = "A run could not be judged. The trouble is the suite's, not the program's: ";
      fail("not judged", List.of(), List.of(why + Printable.of(FileErrors.cause(e))));
    }
    try {
      if (rules.keep() != null) {
        folder.addStderr(run, stderr.toByteArray());
        stderr.reset();
      }
    } catch (IOException e) {
      warnOfLostFiles(e);
    }
  }

  private void warnOfLostFiles(IOException e) {
    shared
        .warnings()
        .accept("the files of " + name() + " could not be kept: " + FileErrors.cause(e));
  }

  private Launch confined(Launch launch) {
    return launch.with(conditions.cpus(), rules.keep() == null ? null : stderr);
  }

  /** One run that is checked and does not count. */
  private void verify() throws IOException {
    Verifier.Run run =
        checkedRun(
            first == null ? List.of() : List.of("It failed the check after the timed runs."));
    first = requireNonNullElse(first, run);
    ranSinceLastCheck = false;
  }

  /** One run that counts. {@code when} is the first sentence of its diagnosis, if it fails. */
  private void time(String when) throws IOException {
    if (warm) {
      timeFork(when);
    } else if (rules.discardsTimedOutput()) {
      Outcome outcome = shared.supervisor().run(confined(prepared.launch()), null);
      if (outcome.succeeded()) {
        runs.add(outcome.usage());
        ranSinceLastCheck = true;
      } else {
        fail(outcome.summary(), List.of(when), outcome.explain(prepared.launch()));
      }
    } else {
      Verifier.Run run = checkedRun(List.of(when));
      if (run.check().passed()) {
        runs.add(run.usage());
      }
    }
  }

  /** Fails the entry if the output is wrong, with {@code when} before the diagnosis. */
  private Verifier.Run checkedRun(List<String> when) throws IOException {
    Consumer<String> warnings =
        warm || rules.discardsTimedOutput() ? warning -> {} : shared.warnings();
    Launch launch = confined(prepared.launch());
    Verifier.Run run = shared.verifier().program(shared.supervisor(), launch, entry.size());
    run.warning().ifPresent(warnings);
    if (!run.check().passed()) {
      fail(run.check().status(), when, run.check().sentences());
    }
    return run;
  }

  private void timeFork(String when) throws IOException {
    Path files =
        shared.preparations().directory("JMH's fork " + (forks.size() + 1) + " of " + name());
    JmhJob job =
        new JmhJob(
            requireNonNull(prepared.warm()),
            conditions.size(),
            conditions.settings(),
            conditions.flags().withoutClassPath(),
            rules.profilers().stream()
                .map(profiler -> Profilers.writingTo(files, profiler))
                .toList(),
            requireNonNull(first).check().digest(),
            rules.keep() != null);
    Launch launch =
        confined(JmhFork.launch(job, conditions, shared.preparations().directory("JMH")));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Outcome outcome = shared.supervisor().run(launch, stdout -> stdout.transferTo(printed));
    try {
      JmhFork.Result fork = JmhFork.resultOf(job, launch, outcome, printed.toString(UTF_8));
      forks.add(new Fork(fork, files));
      runs.add(new Usage(fork.seconds(), null));
    } catch (ForkFailure e) {
      fail(e.status(), List.of(when), e.diagnosis());
    }
  }

  private void fail(String status, List<String> when, List<String> diagnosis) {
    failure = new Failed(entry, status, Stream.concat(when.stream(), diagnosis.stream()).toList());
  }

  /** Hands over its times or its failure; neither, if the race ended before it was timed. */
  void conclude(Consumer<Timed> timed, Consumer<Failed> failed) {
    if (failure != null) {
      failed.accept(failure);
    } else if (ranSinceLastCheck) {
      String why =
          "Its output was discarded, and the race was interrupted before the last check. With"
              + " --output check, every finished run counts.";
      failed.accept(new Failed(entry, "not checked", List.of(why)));
    } else if (first != null && !runs.isEmpty()) {
      Double firstSeconds = warm ? null : first.usage().wallSeconds();
      timed.accept(
          new Timed(entry, first.check().digest(), List.copyOf(runs), firstSeconds, profile()));
    }
  }

  /**
   * Keeps the JVM's own files and those of the fork with the median time, and returns the lines
   * about them.
   */
  private List<String> profile() {
    List<String> lines = new ArrayList<>();
    try {
      if (!forks.isEmpty()) {
        Fork median =
            forks.stream()
                .sorted(Comparator.comparingDouble(fork -> fork.result().seconds()))
                .toList()
                .get(forks.size() / 2);
        lines.addAll(median.result().profile());
        folder.adopt(median.files(), lines);
      }
      if (jvmFiles != null) {
        folder.adopt(jvmFiles, lines);
      }
    } catch (IOException e) {
      warnOfLostFiles(e);
    }
    return lines;
  }
}
