package mandelbrot.internal.compare.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.Criteria;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Category;

/** Invented results for the reports to show. */
public final class Samples {
  public static final Machine MACHINE =
      new Machine("Example CPU", 4, "Linux 6.1 amd64", "17.0.15", "none", "1.0.0 abc123");
  public static final String DIGEST = "0123456789abcdef0123456789abcdef";

  private Samples() {}

  /** Null stands for a dimension that does not apply. */
  public static Entry entry(
      String program, Category category, int size, Integer threads, String jdk) {
    Map<Dimension, String> values = new HashMap<>(Map.of(Dimension.SIZE, "" + size));
    if (threads != null) {
      values.put(Dimension.THREADS, "" + threads);
    }
    if (jdk != null) {
      values.putAll(Map.of(Dimension.JDK, jdk, Dimension.FLAGS, Key.NO_FLAGS));
    }
    return new Entry(program, new Key(program, values, ""), category, Recipe.UNKNOWN);
  }

  public static Entry variant(String name) {
    return variant(name, 4000, 4, "17.0.15");
  }

  public static Entry variant(String program, int size, int threads, String jdk) {
    return entry(program, Category.GAME_RULES, size, threads, jdk);
  }

  public static Entry outside(String name) {
    return entry(name, Category.OUTSIDE, 4000, null, null);
  }

  /** The same with one more value. */
  public static Entry at(Entry entry, Dimension dimension, String value) {
    Map<Dimension, String> values = new HashMap<>(entry.key().values());
    values.put(dimension, value);
    return new Entry(
        entry.name(),
        new Key(entry.program(), values, entry.key().jvmFlags()),
        entry.category(),
        entry.recipe());
  }

  public static Entry flagged(Entry entry, String name, String flags) {
    Key key = new Key(entry.program(), at(entry, Dimension.FLAGS, name).key().values(), flags);
    return new Entry(entry.name(), key, entry.category(), entry.recipe());
  }

  /** Each run spends its wall time in user code, a quarter second in the system, and 40 MiB. */
  public static TimedEntry timed(Entry entry, double... seconds) {
    return new TimedEntry(
        entry,
        DIGEST,
        DoubleStream.of(seconds)
            .mapToObj(wall -> new Usage(wall, new Usage.Resources(wall, 0.25, 40 << 20)))
            .toList(),
        null,
        List.of());
  }

  /** Five runs within 2% of this median. */
  public static TimedEntry steady(Entry entry, double median) {
    return timed(entry, median * 0.98, median * 0.99, median, median * 1.01, median * 1.02);
  }

  /** The entries get the names that a line-up would give them. */
  public static Results results(TimedEntry... timed) {
    Sweep sweep = Sweep.of(Stream.of(timed).map(one -> one.entry().key()).toList());
    return new Results(
        MACHINE,
        Results.Mode.WHOLE_PROCESS,
        Results.Output.DISCARD,
        Stream.of(timed)
            .map(
                one ->
                    new TimedEntry(
                        one.entry().namedIn(sweep),
                        one.digest(),
                        one.runs(),
                        one.firstSeconds(),
                        one.profile()))
            .toList(),
        List.of(),
        false);
  }

  public static Results with(Results results, FailedEntry failure) {
    return new Results(
        MACHINE, results.mode(), Results.Output.DISCARD, results.timed(), List.of(failure), false);
  }

  public static Results jmh(Entry entry, double... seconds) {
    List<Usage> runs = DoubleStream.of(seconds).mapToObj(wall -> new Usage(wall, null)).toList();
    return new Results(
        MACHINE,
        Results.Mode.JMH,
        Results.Output.DISCARD,
        List.of(new TimedEntry(entry, DIGEST, runs, null, List.of())),
        List.of(),
        false);
  }

  public static Report report(Results results) {
    return new Criteria(null, null, null).apply(results);
  }

  /** Results with all that a race can record, which results-v1-recipes.json holds. */
  public static Results full() {
    Entry vector =
        flagged(variant("vector", 4000, 4, "25.0.1"), Key.NO_FLAGS, "-XX:UseAVX=2")
            .with(new Recipe("./run.sh vector 4000", null, Recipe.Start.LAUNCHER));
    Entry mine =
        entry("Mine", Category.OUTSIDE, 4000, null, "17.0.15")
            .with(new Recipe("java -cp classes Mine 4000", null, Recipe.Start.PLAIN_JAVA));
    Entry compiled =
        outside("native").with(new Recipe("./a.out 4000", "cc 'my file.c'", Recipe.Start.OTHER));
    return new Results(
        MACHINE,
        Results.Mode.WHOLE_PROCESS,
        Results.Output.CHECK,
        List.of(
            new TimedEntry(compiled, DIGEST, timed(compiled, 0.25, 0.25).runs(), 2.0, List.of()),
            new TimedEntry(
                vector, DIGEST, timed(vector, 0.5, 0.5).runs(), 4.0, List.of("gc.count: 3 counts")),
            new TimedEntry(mine, DIGEST, timed(mine, 1, 1).runs(), 1.5, List.of())),
        List.of(new FailedEntry(outside("broken"), "crashed", List.of("It exited with 9."))),
        false);
  }

  /** The mixed results against a baseline, with a regression, a new entry and one not run. */
  public static Report regressed() {
    Results before =
        results(
            steady(variant("vector"), 0.25),
            steady(outside("native"), 0.25),
            steady(outside("dropped"), 1));
    return new Criteria(null, before, 5.0).apply(mixed());
  }

  /** What results-v1.json holds: every class, and a failure. */
  public static Results mixed() {
    return with(
        results(
            timed(
                entry("single-threaded", Category.GAME_RULES, 4000, null, "17.0.15"),
                1.5,
                1.25,
                1.375),
            timed(variant("vector"), 0.5, 0.515625, 0.484375),
            timed(
                entry("certified", Category.SHORTCUTS, 4000, 4, "17.0.15"),
                0.25,
                0.2578125,
                0.2421875),
            timed(outside("native"), 0.25390625, 0.26171875, 0.24609375)),
        new FailedEntry(
            outside("broken"), "wrong output", List.of("One pixel differs.", "It is in row 7.")));
  }
}
