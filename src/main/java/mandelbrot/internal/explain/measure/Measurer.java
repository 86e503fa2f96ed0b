package mandelbrot.internal.explain.measure;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import mandelbrot.internal.compare.programs.Preparations;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.compare.race.EntryRunner;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.LoadMeter;
import mandelbrot.internal.compare.race.RaceRunner;
import mandelbrot.internal.compare.race.Rules;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.explain.measure.Evidence.Rival;
import mandelbrot.internal.process.Supervisor;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import org.jspecify.annotations.Nullable;

/** Runs one entry in every way that its explanation needs. Each run's picture is checked. */
public final class Measurer {
  /** The entry has no figures, since a run of it failed. */
  public static final class FailedException extends Exception {
    public final transient Check check;

    FailedException(Check check) {
      this.check = check;
    }
  }

  /** A picture with next to nothing to draw, so that its time is that of starting. */
  public static final int TINY = 8;

  private static final int RUNS = 3;

  /** A rival runs again only while it has taken less than this. */
  private static final double RIVAL_SECONDS = 0.4;

  /** Beyond this size, the plain loop would take far longer than a good program. */
  private static final int LARGEST_PLAIN = 4000;

  /** With so many times the plain loop's CPU time, a program does something else besides. */
  private static final double UNEXPLAINED = 1.2;

  /** An unrecorded run, and if it was a JVM's, its log. */
  private record Watched(Evidence.Run run, Instant started, @Nullable JvmLog log) {}

  private final Watcher watcher;
  private final RaceRunner race;
  private final Preparations scratch;
  private final RaceRunner.Progress progress;
  private String whyNoRecording = "";

  private Measurer(
      Watcher watcher, RaceRunner race, Preparations scratch, RaceRunner.Progress progress) {
    this.watcher = watcher;
    this.race = race;
    this.scratch = scratch;
    this.progress = progress;
  }

  /**
   * Measures the one entry of a line-up.
   *
   * @param rivals variants under game rules, starting with the plain loop
   * @param keep where to save the recording; null to leave nothing behind
   */
  public static Evidence measure(
      Lineup own,
      List<VariantProgram> rivals,
      @Nullable Path keep,
      Supervisor supervisor,
      RaceRunner.Progress progress)
      throws FailedException, IOException {
    Watcher watcher = new Watcher(supervisor);
    Verifier verifier = new Verifier(Digests.bundled(), own.settings().sources());
    try (Preparations scratch = new Preparations(supervisor);
        RaceRunner race =
            new RaceRunner(watcher, verifier, Rules.checked(0).keepingIn(keep), progress);
        RaceRunner others = new RaceRunner(supervisor, verifier, Rules.checked(0), progress)) {
      return new Measurer(watcher, race, scratch, progress).measure(own, rivals, others);
    }
  }

  private Evidence measure(Lineup own, List<VariantProgram> variants, RaceRunner others)
      throws FailedException, IOException {
    Entry entry = own.entries().get(0);
    EntryRunner runner = race.runners(own).get(0);
    progress.update(0, "preparing " + entry.name());
    runner.prepare();
    require(runner.failure().orElseGet(() -> runner.check(entry.size())));

    LoadMeter load = LoadMeter.start();
    boolean java = own.programs().get(0).takesJvm();
    whyNoRecording =
        !java
            ? "it is a command"
            : Recorder.canRead() ? "" : "the suite's own Java lacks the module jdk.jfr";
    Watched typical = typical(runner, java);
    List<Rival> rivals = new ArrayList<>();
    for (VariantProgram variant : typical.run.isTooShort() ? List.<VariantProgram>of() : variants) {
      progress.update(0.4 + 0.3 * rivals.size() / variants.size(), "timing " + variant.name());
      rival(own, variant, others).ifPresent(rivals::add);
    }
    Recorder recorder =
        new Recorder(scratch.directory("the recording"), own.jdks().get(0).feature());
    SourceLines sources = new SourceLines(runner.sources());
    Optional<Recording> recording =
        whyNoRecording.isEmpty()
            ? record(runner, recorder, sources, mayHideCalls(typical.run, rivals))
            : Optional.empty();
    Double start = recording.isPresent() ? null : start(runner);
    double busy = load.busyShare().orElse(0);

    int cores = Runtime.getRuntime().availableProcessors();
    Evidence.Inside inside =
        recording
            .map(events -> new Profiler(events, typical.run, cores, busy > 0).profile(entry.size()))
            .map(profile -> inside(profile, typical, sources))
            .orElse(null);
    List<String> kept = new ArrayList<>(runner.keepProfiles());
    recording.ifPresent(any -> kept.addAll(runner.keep(recorder.results())));
    return new Evidence(
        entry, cores, typical.run, start, inside, whyNoRecording, rivals, busy, kept);
  }

  /** The median of a few runs. */
  private Watched typical(EntryRunner runner, boolean java) throws FailedException, IOException {
    List<Watched> runs = new ArrayList<>();
    boolean logs = java;
    while (runs.size() < RUNS) {
      progress.update(0.1 + 0.1 * runs.size(), "timing " + runner.name());
      Path log = scratch.directory("logs").resolve(runs.size() + ".log");
      Verifier.Run run =
          runner.run(
              "timed run " + (runs.size() + 1), logs ? List.of(JvmLog.flag(log)) : List.of());
      JvmLog written = logs ? JvmLog.read(log).orElse(null) : null;
      if (logs && written == null) {
        logs = false;
        whyNoRecording = "its JVM is not HotSpot";
      } else {
        require(run.check());

        runs.add(new Watched(watcher.latest(run.usage(), written), watcher.started(), written));
      }
    }
    runs.sort(Comparator.comparingDouble(one -> one.run.seconds()));
    return runs.get(RUNS / 2);
  }

  /** Making hidden calls visible distorts a recording, so it is done only where time is missing. */
  private static boolean mayHideCalls(Evidence.Run run, List<Rival> rivals) {
    Usage.Resources used = run.usage().resources();
    double own = used == null ? run.seconds() : used.userSeconds();
    return !rivals.isEmpty() && own > UNEXPLAINED * rivals.get(0).cpuSeconds();
  }

  private Optional<Recording> record(
      EntryRunner runner, Recorder recorder, SourceLines sources, boolean reveal)
      throws FailedException, IOException {
    progress.update(0.7, "recording " + runner.name());
    Path log = scratch.directory("logs").resolve("recorded.log");
    List<String> flags = new ArrayList<>(recorder.flags());
    if (reveal) {
      flags.add(recorder.revealingFlag());
    }
    flags.add(JvmLog.flag(log));
    Check check = runner.run("recorded run", flags).check();
    Optional<JvmLog> written = JvmLog.read(log);
    if (written.isEmpty()) {
      whyNoRecording = "its JDK has no flight recorder";
    } else if (check.verdict() == Check.Verdict.TIMED_OUT) {
      whyNoRecording = "it timed out under the recorder";
    } else {
      require(check);
      if (recorder.file().toFile().length() > 0) {
        return Optional.of(
            RecordingReader.read(
                recorder.file(), written.get().main(), watcher.lastByte(), sources::has));
      }
      whyNoRecording = "it halted its JVM before the recorder could save";
    }
    return Optional.empty();
  }

  private static Evidence.Inside inside(Profile profile, Watched typical, SourceLines sources) {
    Double compiled =
        requireNonNull(typical.log)
            .whenOptimised(profile.innerLoop())
            .map(moment -> Watcher.between(typical.started, moment))
            .orElse(null);
    return new Evidence.Inside(profile, compiled, sources);
  }

  /** Null if the program cannot draw so small a picture. */
  private static @Nullable Double start(EntryRunner runner) {
    Verifier.Run run = runner.run(TINY);
    return run.check().passed() ? run.usage().wallSeconds() : null;
  }

  /** The best of its runs; none if it fails. */
  private static Optional<Rival> rival(Lineup own, VariantProgram variant, RaceRunner others) {
    int size = own.sizes().get(0);
    int drawn =
        variant.variant().equals(Registry.SINGLE_THREADED) ? Math.min(size, LARGEST_PLAIN) : size;
    EntryRunner runner = others.runners(own.of(List.of(variant)).at(drawn)).get(0);
    runner.prepare();
    Optional<Usage> best = best(runner, drawn);
    Optional<Usage> start = drawn == size ? best : best(runner, TINY);
    if (best.isEmpty() || start.isEmpty()) {
      return Optional.empty();
    }
    int threads = variant.isThreaded() ? own.settings().threads() : 1;
    ToDoubleFunction<Usage> cpu =
        usage ->
            usage.resources() == null
                ? usage.wallSeconds() * threads
                : usage.resources().cpuSeconds();
    ToDoubleFunction<ToDoubleFunction<Usage>> scaled =
        figure -> {
          double fixed = figure.applyAsDouble(start.get());
          return fixed
              + (figure.applyAsDouble(best.get()) - fixed) * Math.pow((double) size / drawn, 2);
        };
    return Optional.of(
        new Rival(
            variant.variant(),
            scaled.applyAsDouble(Usage::wallSeconds),
            scaled.applyAsDouble(cpu),
            drawn < size));
  }

  private static Optional<Usage> best(EntryRunner runner, int size) {
    List<Usage> runs = new ArrayList<>();
    while (runs.size() < RUNS
        && runs.stream().mapToDouble(Usage::wallSeconds).sum() < RIVAL_SECONDS) {
      Verifier.Run run = runner.run(size);
      if (!run.check().passed()) {
        return Optional.empty();
      }
      runs.add(run.usage());
    }
    return runs.stream().min(Comparator.comparingDouble(Usage::wallSeconds));
  }

  private static void require(Check check) throws FailedException {
    if (!check.passed()) {
      throw new FailedException(check);
    }
  }
}
