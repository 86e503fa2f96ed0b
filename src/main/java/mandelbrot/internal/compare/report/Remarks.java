package mandelbrot.internal.compare.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.render.variant.Category;

/** The sentences around the figures: where they were taken, and how far to trust them. */
public record Remarks(Report report) {
  /** A first run is suspect at this many times the median. A cold start seldom takes so long. */
  private static final int FAR_SLOWER = 3;

  /** It must also exceed the median by these seconds: our own cold JVM can add nearly as much. */
  private static final double NOTICEABLE = 0.25;

  private static final int MOST_NAMED = 4;

  /** The machine in one line. It names a JDK only for the entries known to have run on it. */
  public String machine() {
    Machine machine = report.results().machine();
    List<Entry> all = report.results().entries();
    List<Entry> known = all.stream().filter(entry -> entry.jdk() != null).toList();
    List<String> jdks = known.stream().map(e -> String.valueOf(e.jdk())).distinct().toList();
    return machine.cpu()
        + ", "
        + machine.cores()
        + (machine.cores() == 1 ? " core, " : " cores, ")
        + machine.os()
        + (machine.gpu().equals("none") ? "" : ", GPU " + machine.gpu())
        + (jdks.isEmpty() ? "" : ", JDK " + String.join(" and ", jdks))
        + (jdks.isEmpty() || known.size() == all.size() ? "" : " for " + programs(known.stream()));
  }

  /** What the times cover. */
  public String scope() {
    if (report.results().mode() == Results.Mode.JMH) {
      return "Times cover one render in a warm JVM, measured by JMH; each run is a fork.";
    }
    return "Times cover the whole process, start-up included, "
        + switch (report.results().output()) {
          case CHECK -> "output checked in every run.";
          case DISCARD -> "output discarded.";
        }
        + (report.metric() == Metric.WALL
            ? ""
            : " Entries are ranked by " + report.metric().noun() + ".");
  }

  /** The size of a ranking, and how many runs stand behind it. */
  public static String caption(List<RankedEntry> ranking) {
    var runs = ranking.stream().mapToInt(s -> s.timed().runs().size()).summaryStatistics();
    return place(ranking.get(0).entry())
        + ", "
        + (runs.getMin() == runs.getMax() ? "" : runs.getMin() + " to ")
        + runs.getMax()
        + (runs.getMax() == 1 ? " run each" : " runs each");
  }

  /** The size and any number of cores, which the entries of a ranking share. */
  public static String place(Entry entry) {
    String cores = entry.key().get(Dimension.CORES);
    return "N = " + entry.size() + (cores == null ? "" : " on " + Dimension.CORES.label(cores));
  }

  /** How to repeat each entry, as the lines of a shell script. */
  public List<String> recipes() {
    List<String> lines = new ArrayList<>();
    for (Entry entry : report.results().entries()) {
      Recipe recipe = entry.recipe();
      String flags = entry.key().jvmFlags();
      if (recipe.commandLine() != null) {
        lines.add(
            "# "
                + entry.name()
                + (entry.jdk() == null ? "" : ", on JDK " + entry.jdk())
                + (flags.isEmpty() ? "" : ", with " + flags)
                + (recipe.build() == null ? "" : ": built once, then run"));
        Stream.ofNullable(recipe.build()).forEach(lines::add);
        lines.add(recipe.commandLine());
      }
    }
    return lines;
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(firstRuns());
    report
        .results()
        .details()
        .warnings()
        .forEach(warning -> warnings.add("Warning: " + warning + "."));
    List<String> noisy =
        report.ranked().stream()
            .filter(ranked -> report.metric().of(ranked.timed()).isNoisy())
            .map(ranked -> ranked.entry().name())
            .toList();
    if (!noisy.isEmpty()) {
      warnings.add(
          "Warning: noisy times for "
              + (noisy.size() > MOST_NAMED ? noisy.size() + " entries" : String.join("; ", noisy))
              + ". Close other programs, or raise --runs or --size.");
    }
    return warnings;
  }

  /**
   * Warns of first runs that were far slower than the rest. Variants are exempt, since a first run
   * may make the start-up cache, and so are JMH's times, which are warm.
   */
  private List<String> firstRuns() {
    List<String> warnings = new ArrayList<>();
    for (RankedEntry ranked : report.ranked()) {
      Double first = ranked.timed().firstSeconds();
      double median = ranked.timed().times().median();
      if (first != null
          && report.results().mode() == Results.Mode.WHOLE_PROCESS
          && ranked.entry().category() == Category.OUTSIDE
          && first > Math.max(FAR_SLOWER * median, median + NOTICEABLE)) {
        warnings.add(
            "Warning: the first run of "
                + ranked.entry().name()
                + " took "
                + Figure.seconds(first)
                + ", far longer than the rest. It may be caching its picture, and then its times"
                + " are not those of drawing it.");
      }
    }
    return warnings;
  }

  /** One line, if the JVMs of the timed entries do not all start alike. */
  private Optional<String> starts() {
    Map<String, List<Entry>> ways =
        timedEntries().collect(groupingBy(this::start, LinkedHashMap::new, toList()));
    ways.remove("");
    return ways.size() < 2
        ? Optional.empty()
        : Optional.of(
            ways.entrySet().stream()
                .map(way -> programs(way.getValue().stream()) + way.getKey())
                .collect(joining("; ", "Note: entries start differently: ", ".")));
  }

  public List<String> notes() {
    Results results = report.results();
    List<String> notes = new ArrayList<>();
    if (results.interrupted()) {
      notes.add("Note: the comparison was interrupted; only the runs that finished are shown.");
    }
    if (results.timed().isEmpty()) {
      notes.add("Note: no entry was timed.");
    }
    if (results.timed().stream().anyMatch(timed -> timed.runs().size() == 1)) {
      notes.add("Note: one run gives no spread and no interval; use --runs 2 or more.");
    }
    if (results.timed().stream().map(TimedEntry::race).distinct().count() > 1) {
      notes.add(
          "Note: these results are merged from several races. Runs of different races are not"
              + " treated as pairs, and a machine's speed can drift between them.");
    }
    if (report.reference() != null
        && report.ranked().stream().anyMatch(row -> row.reference() == null)) {
      notes.add(
          "Note: where the reference was not timed, ratios are against the "
              + report.metric().word("fastest")
              + ".");
    }
    starts().ifPresent(notes::add);
    if (report.metric() == Metric.MEMORY && timedEntries().anyMatch(entry -> entry.jdk() == null)) {
      notes.add("Note: peak RSS is that of an entry's largest process, not of all together.");
    }
    String shortcuts = programs(timedEntries().filter(e -> e.category() == Category.SHORTCUTS));
    if (!shortcuts.isEmpty() && timedEntries().anyMatch(e -> e.category() != Category.SHORTCUTS)) {
      notes.add(
          "Note: shortcuts entries ("
              + shortcuts
              + ") decide pixels without iterating them, which the Game's rules do not allow.");
    }
    return notes;
  }

  /** How the entry's JVM starts, as the end of a sentence; empty if that is not known. */
  private String start(Entry entry) {

    String flags = entry.key().jvmFlags();
    return switch (entry.recipe().start()) {
      case LAUNCHER -> " with our launcher's flags and cache";
      case LAUNCHER_WITHOUT_CACHE ->
          (flags.isEmpty() ? "" : " under " + flags) + " with our launcher but no cache";
      case PLAIN_JAVA -> " with plain java";
      case OTHER -> "";
    };
  }

  private Stream<Entry> timedEntries() {
    return report.ranked().stream().map(RankedEntry::entry);
  }

  /**
   * The programs' names. If they include all of three or more variants, "the variants" stands for
   * those.
   */
  private String programs(Stream<Entry> entries) {
    List<String> names = new ArrayList<>(entries.map(Entry::program).distinct().toList());
    List<String> variants =
        timedEntries()
            .filter(entry -> entry.category() != Category.OUTSIDE)
            .map(Entry::program)
            .distinct()
            .toList();
    if (variants.size() > 2 && names.containsAll(variants)) {
      names.removeAll(variants);
      names.add(0, "the variants");
    }
    return String.join(", ", names);
  }
}
