package mandelbrot.internal.compare.race;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import mandelbrot.internal.compare.programs.EntryFailure;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.RunSetup;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Verifier;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes one entry through its checks and its timed runs. If any fails, all its times are dropped.
 */
public final class EntryRunner {

  private final RaceRunner race;
  private final Rules rules;
  private final String name;
  private final Program program;
  private final boolean warm;
  private final EntryFolder folder;
  private final ForkTimer forks;
  private final List<Usage> runs = new ArrayList<>();

  /** This entry's checks in the race, and those of its other sizes. */
  private final List<Check> checks;

  /** Where the JVM writes the recordings and logs that its flags ask for, if they do. */
  private @Nullable Path jvmFiles;

  private Entry entry;
  private RunSetup setup;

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
    setup = slot.setup();
    warm = rules.isWarm();
    folder = new EntryFolder(rules, name, entry.size(), race::warn);
    forks = new ForkTimer(race, name, folder);
  }

  private ProcessTimer process() {
    return new ProcessTimer(race, program, setup, folder);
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
      if (program.takesJvm() && setup.flags().writesFiles()) {
        jvmFiles = race.preparations.directory("the JVM's files of " + name());
        setup = setup.with(setup.flags().writingTo(jvmFiles));
      }
      Recipe recipe = process().prepared(entry.size()).recipe();
      String line = ShellWords.confined(requireNonNull(recipe.commandLine()), setup.cpus());
      if (jvmFiles != null) {
        // What is there so far comes from preparing.
        FileUtils.cleanDirectory(jvmFiles.toFile());
        line = line.replace(jvmFiles.toString(), ".");
      }
      // JMH starts every fork alike.
      Recipe.Start start = warm ? Recipe.Start.PLAIN_JAVA : recipe.start();
      entry = entry.with(new Recipe(line, recipe.build(), start));
    } catch (IOException e) {
      fail(EntryFailure.of(e).at(entry.size()));
    }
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
    return process().checked(entry.size(), run, jvmFlags);
  }

  /** The files that it was compiled from, if any. */
  public List<Path> sources() throws IOException {
    return process().prepared(entry.size()).sources();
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
        String digest = requireNonNull(first).check().digest();
        runs.add(forks.time(run, process().prepared(entry.size()), setup, digest));
      } else if (rules.discardsTimedOutput()) {
        runs.add(process().discarding(run));
        ranSinceLastCheck = true;
      } else {
        Verifier.Run checked = checkedRun(entry.size(), run);
        checked.whyHashed().map(Warning.Kind.HASHING_TIMED::of).ifPresent(race::warn);
        runs.add(checked.usage());
        if (!checked.check().passed()) {
          fail(checked.check(), which);
        }
      }
    } catch (IOException e) {
      fail(EntryFailure.of(e).at(entry.size()), which);
    }
  }

  private Verifier.Run checkedRun(int size, String run) {
    return process().checked(size, run, List.of());
  }

  private void fail(Check check, String... whichRun) {
    checks.add(check);
    failure = check;
    when = List.of(whichRun);
  }

  /** Its times up to now, unless it has failed. Unlike {@link #result}, this keeps no files. */
  Optional<Row> soFar() {
    return failure != null || runs.isEmpty()
        ? Optional.empty()
        : Optional.of(new Timed(entry, "", List.copyOf(runs), null, List.of(), true));
  }

  /** Its times or its failure; neither, if the race ended before it was timed. */
  Optional<Row> result() {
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
    List<String> lines = forks.keepProfiles();
    if (jvmFiles != null) {
      folder.adopt(jvmFiles, lines);
    }
    return lines;
  }
}
