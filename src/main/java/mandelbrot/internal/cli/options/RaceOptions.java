package mandelbrot.internal.cli.options;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.race.Lineup;
import mandelbrot.internal.compare.race.jmh.Profilers;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.verdicts.SavedBaseline;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.process.ProcessSupervisor;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.variant.Auto;
import mandelbrot.internal.text.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that describe a race of {@code compare}. One that is to be saved with the race goes
 * into {@link #conditions}.
 */
public final class RaceOptions {
  private static final String NO_AFFINITY =
      "--cores needs 64-bit Linux, and JNA, to confine a program to some CPUs";

  @Option(names = "--size", paramLabel = "N,N...", description = "The sizes (default: 4000).")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = "--verify-at",
      paramLabel = "N,N...",
      description = "Also check each entry at these sizes, untimed. A wrong one gets no time.")
  List<String> verifyAt = new ArrayList<>();

  @Option(
      names = "--cores",
      paramLabel = "C,C...",
      description = "Confine every entry to so many CPUs, in turn (Linux only).")
  List<String> cores = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "T,T...",
      description = "The thread counts for variants and {threads} (default: one for each core).")
  List<String> threads = new ArrayList<>();

  @Option(
      names = "--output",
      paramLabel = "check|discard",
      description =
          "Check the output of every timed run, or discard it as the Benchmarks Game does (default:"
              + " as in the baseline, or else check).")
  Conditions.@Nullable Output output;

  @Option(
      names = "--jmh",
      description = "Time renders in a warmed-up JVM with JMH, instead of whole processes.")
  boolean jmh;

  @Option(
      names = "--prof",
      paramLabel = "NAME",
      description = "With --jmh, one of JMH's profilers, such as gc, comp or stack. Repeatable.")
  List<String> profilers = new ArrayList<>();

  public Mode mode() {
    return jmh ? Mode.JMH : Mode.WHOLE_PROCESS;
  }

  public List<String> profilers() {
    return profilers;
  }

  /** Those programs at each size, number of cores and of threads, and on each JVM. */
  public Lineup lineup(EntryOptions entries, List<Program> programs, Settings settings) {
    Lineup lineup =
        entries.lineup(
            programs,
            sizes.isEmpty()
                ? List.of(4000)
                : Values.sizes("--size", sizes).stream().sorted().toList(),
            cores.isEmpty() ? Lineup.UNCONFINED : cpuSets(),
            Values.items(threads).map(Values::threads).distinct().toList(),
            settings);
    Values.refuseRepeats(
        lineup.entries().stream().map(Entry::name),
        "two entries are called '%s'; put another NAME= in front of one");
    return lineup;
  }

  /** A race is run and checked as its baseline was, or the two would not compare. */
  public Conditions conditions(String commandLine, Optional<SavedBaseline> baseline) {
    Output usual = baseline.map(one -> one.latest().conditions().output()).orElse(Output.CHECK);
    Set<Integer> checks = new LinkedHashSet<>(Values.sizes("--verify-at", verifyAt));
    baseline.ifPresent(one -> checks.addAll(one.verifiedAt()));
    return Conditions.now(
        commandLine, mode(), requireNonNullElse(output, usual), List.copyOf(checks));
  }

  /** Refuses what this system cannot measure. */
  public void requireMeasurable(Metric metric, ProcessSupervisor supervisor) {
    if (!supervisor.hasLinuxCalls() && !cores.isEmpty()) {
      throw new UsageException(NO_AFFINITY);
    }
    if (metric != Metric.WALL && (jmh || !supervisor.hasLinuxCalls())) {
      throw new UsageException(
          "--metric: " + metric.noun() + " is measured only on Linux, and without --jmh");
    }
  }

  /** Refuses what does not go with, or without, {@code --jmh}. */
  public void checkJmhOptions(List<Program> programs) {
    if (jmh
        && programs.stream().anyMatch(one -> !one.takesJvm() || one.name().equals(Auto.LABEL))) {
      throw new UsageException(
          "--jmh times named variants and Java programs; it cannot time auto or an --exec");
    }
    if (jmh && output != null) {
      throw new UsageException("--output is for whole processes; a JMH fork checks its own");
    }
    for (String profiler : profilers) {
      Optional<String> obstacle = jmh ? Profilers.obstacle(profiler) : Optional.of("add --jmh");
      if (obstacle.isPresent()) {
        throw new UsageException("--prof " + profiler + " cannot run: " + obstacle.get());
      }
    }
  }

  private List<List<Integer>> cpuSets() {
    List<Integer> cpus = Cpus.HERE.physicalCoresFirst();
    if (cpus.isEmpty()) {
      throw new UsageException(NO_AFFINITY);
    }
    // A container's quota can allow fewer cores than it shows.
    int usable = Math.min(cpus.size(), Runtime.getRuntime().availableProcessors());
    return Values.items(cores)
        .map(text -> Values.integer("--cores, on this machine,", text, 1, usable))
        .distinct()
        .map(count -> cpus.subList(0, count))
        .toList();
  }
}
