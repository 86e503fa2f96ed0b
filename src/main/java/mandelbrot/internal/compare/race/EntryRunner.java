package mandelbrot.internal.compare.race;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.EntryFailure;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.RunConditions;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Result;
import mandelbrot.internal.compare.results.Result.Failed;
import mandelbrot.internal.compare.results.Result.Timed;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.process.Launch;
import mandelbrot.internal.process.Outcome;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Verifier;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Makes one entry's runs. If any run of a race fails, all of the entry's times are dropped. */
public final class EntryRunner {
  /** A JMH fork's result, and where its profilers wrote. */
  private record Fork(JmhFork.Measured measured, Path files) {}

  private final RaceRunner race;
  private final Rules rules;
  private final String name;
  private final Program program;
  private final boolean warm;
  private final EntryFolder folder;
  private final List<Usage> runs = new ArrayList<>();
  private final List<Fork> forks = new ArrayList<>();

  /** This entry's checks in the race, and those of its other sizes. */
  private final List<Check> checks;

  /** Where the JVM writes the recordings and logs that its flags ask for, if they do. */
  private @Nullable Path jvmFiles;

  private Entry entry;
  private RunConditions conditions;
  private Verifier.@Nullable Run first;
  private @Nullable Check failure;

  /** The sentence that says which run failed, unless it was the first. */
  private List<String> when = List.of();

  private boolean ranSinceLastCheck;

  /** The name is for progress and for kept files, and tells apart the sides of one entry. */
  EntryRunner(RaceRunner race, String name, Lineup.Slot slot, List<Check> checks) {
    this.name = name;
    this.race = race;
    this.checks = checks;
    rules = race.rules;
    entry = slot.entry();
    program = slot.program();
    conditions = slot.conditions();
    warm = rules.isWarm();
    folder = new EntryFolder(rules, name, entry.size(), race::warn);
  }

  public String name() {
    return name;
  }

  /** Why the entry can get no time, once that is known. */
  public Optional<Check> failure() {
    return Optional.ofNullable(failure);
  }

  /** Builds the program, or fails the entry. */
  public void prepare() {
    try {
      if (program.takesJvm() && conditions.flags().writesFiles()) {
        jvmFiles = race.preparations.directory("the JVM's files of " + name());
        conditions = conditions.with(conditions.flags().writingTo(jvmFiles));
      }
      Recipe recipe = prepared(entry.size()).recipe();
      String line = confined(requireNonNull(recipe.commandLine()), conditions.cpus());
      if (jvmFiles != null) {
        // What is there so far comes from preparing.
        FileUtils.cleanDirectory(jvmFiles.toFile());
        line = line.replace(jvmFiles.toString(), ".");
      }
      // JMH starts every fork alike.
      Recipe.Start start = warm ? Recipe.Start.PLAIN_JAVA : recipe.start();
      entry = entry.with(new Recipe(line, recipe.build(), start));
    } catch (IOException e) {
      fail(notRun(entry.size(), e));
    }
  }

  /** A command line that keeps to those CPUs, if any are named. */
  private static String confined(String line, List<Integer> cpus) {
    String taskset = cpus.stream().map(String::valueOf).collect(joining(",", "taskset -c ", " "));
    return cpus.isEmpty() ? line : taskset + (line.matches("(?s)\\w+=.*") ? "env " : "") + line;
  }

  /** Each step of preparing runs only once, so asking again costs little. */
  private Program.Prepared prepared(int size) throws IOException {
    return program.prepare(conditions.withSize(size), race.preparations);
  }

  /** One run at any size, which is checked and not timed. */
  public Check check(int size) {
    return run(size).check();
  }

  /** The same, with what it cost. */
  public Verifier.Run run(int size) {
    return checkedRun(size, size == entry.size() ? "check" : "check at N=" + size);
  }

  /** One checked run under that name, with more flags for its JVM. */
  public Verifier.Run run(String run, List<String> jvmFlags) {
    return checkedRun(entry.size(), run, jvmFlags);
  }

  /** The files that it was compiled from, if any. */
  public List<Path> sources() throws IOException {
    return prepared(entry.size()).sources();
  }

  /** With {@code --keep}, saves the files of a directory, and returns where they are. */
  public List<String> keep(Path directory) {
    List<String> lines = new ArrayList<>();
    if (rules.keep() != null) {
      folder.adopt(directory, lines);
    }
    return lines;
  }

  /** The checks before the timed runs. A size above one that timed out is not tried. */
  void verifyFirst() {
    for (Check other : checks) {
      if (other.verdict() == Check.Verdict.TIMED_OUT && other.size() < entry.size()) {
        String why = "It timed out at N=" + other.size() + ", so it was not tried at this size.";
        fail(Check.notRun(entry.size(), "skipped", List.of(why)));
        return;
      }
    }
    first = checkedRun(entry.size(), "check");
    checks.add(first.check());
    failure = first.check().passed() ? null : first.check();
    for (Iterator<Integer> sizes = rules.conditions().verifiedAt().iterator();
        failure == null && sizes.hasNext(); ) {
      int size = sizes.next();
      Check done =
          checks.stream()
              .filter(one -> one.size() == size)
              .findFirst()
              .orElseGet(() -> check(size));
      checks.add(done);
      if (!done.passed()) {
        fail(done, "It failed the check at N=" + size + ".");
      }
    }
  }

  void verifyLast() {
    Check check = check(entry.size());
    ranSinceLastCheck = false;
    if (!check.passed()) {
      fail(check, "It failed the check after the timed runs.");
    }
  }

  /** One run that counts. */
  void time() {
    String run = (warm ? "JMH fork " : "timed run ") + (runs.size() + 1);
    OptionalInt planned = rules.stop().rounds();
    String which =
        "It failed in " + run + (planned.isPresent() ? " of " + planned.getAsInt() + "." : ".");
    try {
      if (warm) {
        timeFork(run);
      } else if (rules.discardsTimedOutput()) {
        timeUnseen(run);
      } else {
        Verifier.Run checked = checkedRun(entry.size(), run);
        checked.whyHashed().map(Warning.Kind.HASHING_TIMED::of).ifPresent(race::warn);
        runs.add(checked.usage());
        if (!checked.check().passed()) {
          fail(checked.check(), which);
        }
      }
    } catch (IOException e) {
      fail(notRun(entry.size(), e), which);
    }
  }

  private Verifier.Run checkedRun(int size, String run) {
    return checkedRun(size, run, List.of());
  }

  private Verifier.Run checkedRun(int size, String run, List<String> jvmFlags) {
    try (EntryFolder.Stderr stderr = folder.stderr(run)) {
      Launch launch = prepared(size).launchWith(jvmFlags).with(conditions.cpus(), stderr);
      return race.verifier.program(race.supervisor, launch, size);
    } catch (IOException e) {
      return new Verifier.Run(notRun(size, e), new Usage(0, null), Optional.empty());
    }
  }

  private void timeUnseen(String run) throws IOException {
    try (EntryFolder.Stderr stderr = folder.stderr(run)) {
      Launch launch = prepared(entry.size()).launch().with(conditions.cpus(), stderr);
      Outcome outcome = race.supervisor.run(launch, null);
      if (!outcome.succeeded()) {
        throw new EntryFailure(outcome.summary(), outcome.explain(launch));
      }
      runs.add(outcome.usage());
      ranSinceLastCheck = true;
    }
  }

  private void timeFork(String run) throws IOException {
    Path files = race.preparations.directory(run + " of " + name());
    JmhJob job =
        new JmhJob(
            requireNonNull(prepared(entry.size()).warm()),
            entry.size(),
            conditions.settings(),
            conditions.flags().withoutClassPath(),
            rules.profilers().stream().map(one -> Profilers.writingTo(files, one)).toList(),
            requireNonNull(first).check().digest(),
            rules.keep() != null);
    try (EntryFolder.Stderr stderr = folder.stderr(run)) {
      Launch launch = JmhFork.launch(job, conditions, race.preparations.directory("JMH"));
      JmhFork.Measured measured =
          JmhFork.run(job, launch.with(conditions.cpus(), stderr), race.supervisor);
      forks.add(new Fork(measured, files));
      runs.add(new Usage(measured.seconds(), null));
    }
  }

  private static Check notRun(int size, IOException cause) {
    EntryFailure why = EntryFailure.of(cause);
    return Check.notRun(size, why.status(), why.diagnosis());
  }

  private void fail(Check check, String... whichRun) {
    checks.add(check);
    failure = check;
    when = List.of(whichRun);
  }

  /** Its times up to now, unless it has failed. Unlike {@link #result}, this keeps no files. */
  Optional<Result> soFar() {
    return failure != null || runs.isEmpty()
        ? Optional.empty()
        : Optional.of(new Timed(entry, "", List.copyOf(runs), null, List.of(), true));
  }

  /** Its times or its failure; neither, if the race ended before it was timed. */
  Optional<Result> result() {
    if (failure != null) {
      // Its other sizes may refute the cause that this one suggests.
      Check shown = Check.reconciled(checks).get(checks.indexOf(failure));
      List<String> why = Stream.concat(when.stream(), shown.sentences().stream()).toList();
      return Optional.of(new Failed(entry, shown.status(), why));
    }
    if (ranSinceLastCheck) {
      String why =
          "Its output was discarded, and the race was interrupted before the last check. With"
              + " --output check, every finished run counts.";
      return Optional.of(new Failed(entry, "not checked", List.of(why)));
    }
    if (first == null || runs.isEmpty()) {
      return Optional.empty();
    }
    Double firstSeconds = warm ? null : first.usage().wallSeconds();

    String digest = first.check().digest();
    return Optional.of(new Timed(entry, digest, runs, firstSeconds, keepProfiles(), true));
  }

  /**
   * Keeps the JVM's own files and those of the fork with the median time, and returns the lines
   * about them.
   */
  public List<String> keepProfiles() {
    List<String> lines = new ArrayList<>();
    if (!forks.isEmpty()) {
      forks.sort(Comparator.comparingDouble(fork -> fork.measured.seconds()));
      Fork median = forks.get(forks.size() / 2);
      lines.addAll(median.measured.profile());
      folder.adopt(median.files, lines);
    }
    if (jvmFiles != null) {
      folder.adopt(jvmFiles, lines);
    }
    return lines;
  }
}
