package mandelbrot.internal.compare.report;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import mandelbrot.internal.compare.files.Store;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.compare.verdicts.SavedBaseline;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Category;
import org.apache.commons.codec.digest.DigestUtils;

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
    return new Entry(
        program,
        new Key(program, "", values, ""),
        category,
        new Recipe(null, null, Recipe.Start.OTHER));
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
    return new Entry(
        entry.name(), entry.key().with(dimension, value), entry.category(), entry.recipe());
  }

  public static Entry flagged(Entry entry, String name, String flags) {
    Key key = new Key(entry.program(), "", at(entry, Dimension.FLAGS, name).key().values(), flags);
    return new Entry(entry.name(), key, entry.category(), entry.recipe());
  }

  /** Each run spends its wall time in user code, a quarter second in the system, and 40 MiB. */
  public static Timed timed(Entry entry, double... seconds) {
    return timed(
        entry,
        DIGEST,
        DoubleStream.of(seconds)
            .mapToObj(wall -> new Usage(wall, new Usage.Resources(wall, 0.25, 40 << 20)))
            .toList(),
        null,
        List.of());
  }

  public static Timed timed(
      Entry entry, String digest, List<Usage> runs, Double first, List<String> profile) {
    return new Timed(entry, digest, runs, first, profile, true);
  }

  /** Five runs within 2% of this median. */
  public static Timed steady(Entry entry, double median) {
    return timed(entry, median * 0.98, median * 0.99, median, median * 1.01, median * 1.02);
  }

  /** A Java program that is known by its path. */
  public static Entry file(String path) {
    Key key =
        new Key(path, path, entry(path, Category.OUTSIDE, 4000, null, "17").key().values(), "");
    return new Entry(path, key, Category.OUTSIDE, new Recipe(null, null, Recipe.Start.OTHER));
  }

  public static Failed crashed(Entry entry) {
    return new Failed(entry, "crashed", List.of("It exited with 9."));
  }

  /** The entries get the names that a line-up would give them. */
  public static Results results(Row... rows) {
    Iterator<Entry> named = Sweep.named(Stream.of(rows).map(Row::entry).toList()).iterator();
    List<Row> all = Stream.of(rows).map(row -> row.as(named.next())).toList();
    return results(MACHINE, Mode.WHOLE_PROCESS, Output.DISCARD, all);
  }

  public static Results results(Machine machine, Mode mode, Output output, List<Row> rows) {
    Conditions conditions =
        new Conditions(
            "",
            "",
            "",
            null,
            machine,
            null,
            mode,
            output,
            List.of(),
            false,
            Conditions.Stopped.AFTER_RUNS);
    return Results.of(new Race(conditions, rows));
  }

  /** What became of a race. */
  public enum Standing {
    ACCEPTED,
    GATED,
    INTERRUPTED
  }

  /** The same rows as the race of that day, on a machine whose control takes so long. */
  public static Results on(int day, double control, Standing standing, Results results) {
    Conditions old = results.conditions();
    Conditions conditions =
        new Conditions(
            Instant.parse("2026-01-01T12:00:00Z").plus(day, ChronoUnit.DAYS).toString(),
            "compare",
            "1.0.0",
            new Commit(DigestUtils.sha1Hex("" + day), day % 2 == 0),
            old.machine(),
            null,
            old.mode(),
            old.output(),
            List.of(),
            standing == Standing.GATED,
            old.stopped());
    List<Double> times = control == 0 ? List.of() : steady(outside(""), control).times();
    return Results.of(
        new Race(
            conditions,
            results.rows(),
            List.of(),
            times,
            List.of(),
            standing == Standing.INTERRUPTED));
  }

  /** An accepted race that has no control. */
  public static Results on(int day, Results results) {
    return on(day, 0, Standing.ACCEPTED, results);
  }

  public static History history(List<Results> races) {
    return History.EMPTY.with(races, race -> race, race -> "");
  }

  public static SavedBaseline baseline(Results... races) {
    return new SavedBaseline("old.json", history(List.of(races)), races[races.length - 1]);
  }

  /** An entry "a" over so many races, which takes half as long from the middle on. */
  public static Report progress(int races) {
    Random random = new Random(races);
    List<Results> all = new ArrayList<>();
    for (int day = 0; day < races; day++) {
      double seconds = (day < races / 2 ? 0.4 : 0.2) * (1 + 0.01 * random.nextGaussian());
      all.add(on(day, 1, Standing.ACCEPTED, results(steady(outside("a"), seconds))));
    }
    return report(all.get(races - 1)).over(history(all));
  }

  /** As {@code --export} does. */
  public static void save(Path file, Report report) throws IOException {
    for (String problem : new Store(List.of(), null, List.of(file), false).save(report)) {
      throw new IOException(problem);
    }
  }

  public static Results jmh(Entry entry, double... seconds) {
    List<Usage> runs = DoubleStream.of(seconds).mapToObj(wall -> new Usage(wall, null)).toList();
    Timed timed = timed(entry, DIGEST, runs, null, List.of());
    return results(MACHINE, Mode.JMH, Output.DISCARD, List.of(timed));
  }

  public static Report report(Results results) {
    return report(results, null);
  }

  /** Null stands for no reference. */
  public static Report report(Results results, String reference) {
    Set<String> names =
        reference == null ? Set.of() : Report.references(reference, results.entries());
    return new Report(results, "", Metric.WALL, names);
  }

  /** Null stands for no reference, and for no gate. */
  public static Report against(Results before, Results now, String reference, Double percent) {
    return report(now, reference)
        .against(baseline(before.isMerged() ? before : on(0, before)), percent);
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
    return results(
        MACHINE,
        Mode.WHOLE_PROCESS,
        Output.CHECK,
        List.of(
            timed(compiled, DIGEST, timed(compiled, 0.25, 0.25).runs(), 2.0, List.of()),
            timed(
                vector, DIGEST, timed(vector, 0.5, 0.5).runs(), 4.0, List.of("gc.count: 3 counts")),
            timed(mine, DIGEST, timed(mine, 1, 1).runs(), 1.5, List.of()),
            crashed(outside("broken"))));
  }

  /** The mixed results against a baseline, with a regression, a new entry and one not run. */
  public static Report regressed() {
    Results before =
        results(
            steady(variant("vector"), 0.25),
            steady(outside("native"), 0.25),
            steady(outside("dropped"), 1));
    return against(before, mixed(), null, 5.0);
  }

  /** What results-v1.json holds: every class, and a failure. */
  public static Results mixed() {
    return results(
        timed(
            entry("single-threaded", Category.GAME_RULES, 4000, null, "17.0.15"), 1.5, 1.25, 1.375),
        timed(variant("vector"), 0.5, 0.515625, 0.484375),
        timed(
            entry("certified", Category.SHORTCUTS, 4000, 4, "17.0.15"), 0.25, 0.2578125, 0.2421875),
        timed(outside("native"), 0.25390625, 0.26171875, 0.24609375),
        new Failed(
            outside("broken"), "wrong output", List.of("One pixel differs.", "It is in row 7.")));
  }
}
