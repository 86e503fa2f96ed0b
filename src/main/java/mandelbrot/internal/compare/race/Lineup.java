package mandelbrot.internal.compare.race;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.programs.Jdk;
import mandelbrot.internal.compare.programs.JvmFlags;
import mandelbrot.internal.compare.programs.Program;
import mandelbrot.internal.compare.programs.RunSetup;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.process.ShellWords;
import mandelbrot.internal.render.Settings;

/**
 * Turns programs into entries: one for each size, set of CPUs, JDK, set of flags and thread count
 * that applies to them.
 *
 * @param cpuSets the CPUs to confine entries to, in turn; an empty set confines nothing
 * @param threadCounts empty for as many as there are CPUs
 */
public record Lineup(
    List<? extends Program> programs,
    List<Integer> sizes,
    List<List<Integer>> cpuSets,
    List<Integer> threadCounts,
    List<Jdk> jdks,
    List<JvmFlags> flagSets,
    Settings settings,
    Duration timeout) {

  /** The sets of CPUs for a race without {@code --cores}. */
  public static final List<List<Integer>> UNCONFINED = List.of(List.of());

  /** One size, on the running JDK without flags. */
  public Lineup(List<? extends Program> programs, int size, Settings settings, Duration timeout) {
    this(
        programs,
        List.of(size),
        UNCONFINED,
        List.of(),
        List.of(Jdk.current()),
        List.of(JvmFlags.NONE),
        settings,
        timeout);
  }

  public Lineup at(Integer... others) {
    return new Lineup(
        programs, List.of(others), cpuSets, threadCounts, jdks, flagSets, settings, timeout);
  }

  /** The same, confined to those CPUs. */
  public Lineup on(List<Integer> cpus) {
    return new Lineup(
        programs, sizes, List.of(cpus), threadCounts, jdks, flagSets, settings, timeout);
  }

  /** Other programs under the same setup, but for the flags, which were not meant for them. */
  public Lineup of(List<Program> others) {
    return new Lineup(
        others, sizes, cpuSets, threadCounts, jdks, List.of(JvmFlags.NONE), settings, timeout);
  }

  /** An entry that has yet to run, with its program and the conditions to run it under. */
  record Slot(Entry entry, Program program, RunSetup setup) {}

  /** Size by size. */
  public List<Entry> entries() {
    return slots().stream().map(Slot::entry).toList();
  }

  List<Slot> slots() {
    List<Slot> unnamed = new ArrayList<>();
    for (int size : sizes) {
      for (List<Integer> cpus : cpuSets) {
        for (Program program : programs) {
          setups(program, size, cpus).forEach(setup -> unnamed.add(plan(program, setup)));
        }
      }
    }
    Iterator<Entry> named = Sweep.named(unnamed.stream().map(Slot::entry).toList()).iterator();
    return unnamed.stream()
        .map(planned -> new Slot(named.next(), planned.program(), planned.setup()))
        .toList();
  }

  private List<RunSetup> setups(Program program, int size, List<Integer> cpus) {
    int usable = cpus.isEmpty() ? settings.threads() : cpus.size();
    List<Integer> counts = threadCounts.isEmpty() ? List.of(usable) : threadCounts;
    List<RunSetup> all = new ArrayList<>();
    for (Jdk jdk : allOrFirst(program.takesJvm(), jdks)) {
      for (JvmFlags flags : allOrFirst(program.takesJvm(), flagSets)) {
        for (int threads : allOrFirst(program.isThreaded(), counts)) {
          Settings own = program.isThreaded() ? settings.withThreads(threads) : settings;
          all.add(new RunSetup(size, own, jdk, flags, cpus, timeout));
        }
      }
    }
    return all;
  }

  private static <T> List<T> allOrFirst(boolean all, List<T> values) {
    return all ? values : values.subList(0, 1);
  }

  private Slot plan(Program program, RunSetup setup) {
    Map<Dimension, String> values = new HashMap<>(Map.of(Dimension.SIZE, "" + setup.size()));
    if (!setup.cpus().isEmpty()) {
      values.put(Dimension.CORES, "" + setup.cpus().size());
    }
    if (program.isThreaded()) {
      values.put(Dimension.THREADS, "" + setup.settings().threads());
    }
    if (program.takesJvm()) {
      values.put(Dimension.JDK, version(setup.jdk()));
      values.put(Dimension.FLAGS, setup.flags().name());
    }
    String flags = program.takesJvm() ? ShellWords.join(setup.flags().words()) : "";
    Key key = new Key(program.name(), program.path(), values, flags);
    Recipe recipe = new Recipe(null, program.build(), Recipe.Start.OTHER);
    return new Slot(new Entry(program.name(), key, program.category(), recipe), program, setup);
  }

  /** The version, with the directory too where the version alone would not tell JDKs apart. */
  private String version(Jdk jdk) {
    boolean shared = jdks.stream().filter(j -> j.version().equals(jdk.version())).count() > 1;
    return shared ? jdk.version() + " in " + jdk.home() : jdk.version();
  }
}
