package mandelbrot.internal.compare.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Stalls;
import mandelbrot.internal.compare.results.Warning;
import mandelbrot.internal.compare.verdicts.Drift;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.text.Tone;
import mandelbrot.internal.text.Words;

/** The sentences that say how far to trust the figures. */
record Remarks(Standings standings, Results results) {
  /** A first run is suspect at this many times the others. A cold start seldom takes so long. */
  private static final int FAR_SLOWER = 3;

  /** It must also exceed them by these seconds: our own cold JVM can add nearly as much. */
  private static final double NOTICEABLE = 0.25;

  /** Runs are noisy if their standard deviation is more than this share of their figure. */
  private static final double NOISY = 0.1;

  private static final int MOST_NAMED = 4;

  /** What may undermine the figures. */
  List<Text> doubts() {
    List<Text> doubts = new ArrayList<>();
    if (results.interrupted()) {
      doubts.add(Text.doubt("the race was interrupted; only the runs that finished count.", ""));
    }
    about(
        doubts,
        Timed::leftItsCores,
        "%s used more CPU time than its cores can give, so it ran on others too.",
        "It sets its own affinity, as OpenMP does under GOMP_CPU_AFFINITY.");
    about(
        doubts,
        this::hasSlowFirstRun,
        "the first run of %s took far longer than the rest. It may be caching its picture, and"
            + " then its times are not those of drawing it.",
        "");
    for (Warning warning : results.warnings()) {
      doubts.add(Text.doubt(warning.fact() + ".", warning.advice()));
    }
    Predicate<Timed> stalled = one -> Stalls.of(one, standings.metric).isPresent();
    about(
        doubts,
        stalled,
        "some runs of %s stalled. A figure leaves out the slowest fifth, so see the mean in its"
            + " row.",
        "Unless the machine was busy, look for a sleep, a timeout or a lock.");
    about(
        doubts,
        stalled.negate().and(one -> standings.metric.spread(one) > NOISY),
        "the runs of %s are noisy.",
        results.conditions().untilSettled()
            ? "The intervals allow for that."
            : "Close other programs, or raise --runs or --size.");
    if (results.timed().stream().anyMatch(one -> one.runs().size() == 1)) {
      doubts.add(Text.doubt("one run gives no spread and no interval.", "Use --runs 2 or more."));
    }
    if (results.isMerged()) {
      doubts.add(Text.doubt("these results are merged from several races. " + drift(), ""));
      doubts.addAll(rankedApart());
    }
    return doubts;
  }

  /** What the ratios between merged races allow for. */
  private String drift() {
    List<Race> races = results.races().stream().filter(race -> !race.timed().isEmpty()).toList();
    if (races.size() < 2) {
      return "Only one has times.";
    }
    List<Drift> drifts =
        races.stream()
            .skip(1)
            .flatMap(race -> Drift.between(races.get(0), race, Metric.WALL).stream())
            .toList();
    return "Their runs are not treated as pairs, and "
        + (drifts.size() < races.size() - 1
            ? "those of an earlier release do not tell how far the machine's speed moved."
            : "after the first the machine moved by "
                + Collections.max(drifts, Comparator.comparingDouble(Drift::allowance)).text()
                + ".");
  }

  /** Adds a doubt about those entries, if there are any. Their programs stand for {@code %s}. */
  private void about(List<Text> doubts, Predicate<Timed> which, String sentence, String advice) {
    if (results.timed().stream().anyMatch(which)) {
      doubts.add(Text.doubt(sentence.replace("%s", inTables(entries(which))), advice));
    }
  }

  /** Their programs, and if there are several tables, which each is in. */
  private String inTables(List<Entry> entries) {
    if (standings.rankings().size() < 2) {
      return programs(entries);
    }
    Map<Entry.Place, List<Entry>> tables =
        entries.stream().collect(groupingBy(Entry::place, TreeMap::new, toList()));
    return Words.list(
        tables.entrySet().stream()
            .map(table -> programs(table.getValue()) + " (" + table.getKey() + ")"),
        MOST_NAMED);
  }

  /** Variants are exempt, since a first run may make the start-up cache. */
  private boolean hasSlowFirstRun(Timed one) {
    double usual = Metric.WALL.value(one);
    return one.firstSeconds() != null
        && one.entry().category() == Category.OUTSIDE
        && one.firstSeconds() > Math.max(FAR_SLOWER * usual, usual + NOTICEABLE);
  }

  /** Of the programs that were not raced at the size and on the cores of the headline. */
  private List<Text> rankedApart() {
    Entry.Place main = standings.rankings().get(0).place();
    Map<String, List<Entry.Place>> places =
        results.entries().stream()
            .collect(
                groupingBy(Entry::program, LinkedHashMap::new, mapping(Entry::place, toList())));
    places.values().removeIf(own -> own.contains(main));
    String sentence = "%s ran at %s, so it is not ranked with the entries at %s.";
    return places.entrySet().stream()
        .map(one -> sentence.formatted(one.getKey(), Words.list(one.getValue().stream()), main))
        .map(words -> Text.doubt(words, "Race it with the same --size and --cores."))
        .toList();
  }

  /** What else a reader should know of the entries. */
  List<Text> notes() {
    List<String> notes = new ArrayList<>();
    if (!standings.report.references().isEmpty()
        && standings.rankings().stream().anyMatch(ranking -> ranking.reference() == null)) {
      notes.add(
          "where the reference, %s, was not timed, ratios are against the %s."
              .formatted(standings.report.reference(), standings.metric.best()));
    }
    Map<String, List<Entry>> starts =
        entries(one -> one.entry().recipe().start() != Recipe.Start.OTHER).stream()
            .collect(groupingBy(Remarks::start, LinkedHashMap::new, toList()));
    if (starts.size() > 1) {
      notes.add(
          starts.entrySet().stream()
              .map(way -> programs(way.getValue()) + way.getKey())
              .collect(joining("; ", "entries start differently: ", ".")));
    }
    if (standings.metric == Metric.MEMORY && !entries(one -> one.entry().jdk() == null).isEmpty()) {
      notes.add("peak RSS is that of an entry's largest process, not of all together.");
    }
    // Of a winner, the headline says this.
    if (results.timed().stream().anyMatch(Winner::takesShortcuts)
        && !Winner.takesShortcuts(standings.rankings().get(0).rows().get(0))) {
      notes.add(
          "an entry that takes shortcuts decides pixels without iterating them, which the"
              + " Benchmarks Game's rules do not allow.");
    }
    return notes.stream().map(note -> Text.of(Tone.PLAIN, "Note: " + note)).toList();
  }

  /** How the entry's JVM starts, as the end of a sentence. */
  private static String start(Entry entry) {
    String flags = entry.key().jvmFlags();
    return switch (entry.recipe().start()) {
      case LAUNCHER -> " with the suite's launcher, its flags and its cache";
      case LAUNCHER_WITHOUT_CACHE ->
          (flags.isEmpty() ? "" : " under " + flags) + " with the launcher but no cache";
      case PLAIN_JAVA, OTHER -> " with plain java";
    };
  }

  private List<Entry> entries(Predicate<Timed> which) {
    return results.timed().stream().filter(which).map(Timed::entry).toList();
  }

  private static String programs(List<Entry> entries) {
    List<String> names = entries.stream().map(Entry::program).distinct().toList();
    return names.size() > MOST_NAMED ? names.size() + " programs" : Words.list(names.stream());
  }
}
