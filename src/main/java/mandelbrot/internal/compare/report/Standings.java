package mandelbrot.internal.compare.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static mandelbrot.internal.compare.report.Table.Kind.BAR;
import static mandelbrot.internal.compare.report.Table.Kind.LEFT;
import static mandelbrot.internal.compare.report.Table.Kind.RIGHT;
import static mandelbrot.internal.compare.report.Table.Kind.WORDS;

import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Table.Cell;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.chart.Bar;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Stalls;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.verdicts.Ranking;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.compare.verdicts.Timing;
import mandelbrot.internal.render.variant.Category;
import mandelbrot.internal.text.Tone;

/** A report's rankings as tables. */
final class Standings {
  final Report report;
  final Metric metric;
  final Sweep sweep;
  private final Map<Entry.Place, Ranking> rankings = new LinkedHashMap<>();

  Standings(Report report) {
    this.report = report;
    metric = report.metric();
    sweep = report.results().sweep();
    // The headline's ranking is the largest of those with the most entries, so that neither a late
    // entry nor one that failed can take it elsewhere.
    Map<Entry.Place, Long> entries =
        report.results().entries().stream().collect(groupingBy(Entry::place, counting()));
    List<Ranking> all = report.rankings();
    all.stream()
        .max(
            Comparator.comparing((Ranking one) -> entries.getOrDefault(one.place(), 0L))
                .thenComparing(one -> -firstRace(one))
                .thenComparing(Ranking::place))
        .ifPresent(main -> rankings.put(main.place(), main));
    all.forEach(ranking -> rankings.put(ranking.place(), ranking));
  }

  private int firstRace(Ranking ranking) {
    return ranking.rows().stream()
        .mapToInt(row -> report.results().numberOfRace(row.entry()))
        .min()
        .orElse(0);
  }

  /** The headline's, and then the others from the smallest. */
  List<Ranking> rankings() {
    return List.copyOf(rankings.values());
  }

  /** Of any two timed entries. If they are rivals, the verdict is their ranking's. */
  Ratio ratio(Timed one, Timed other) {
    Entry.Place place = one.entry().place();
    return place.equals(other.entry().place())
        ? requireNonNull(rankings.get(place)).ratio(one, other)
        : Timing.in(report.results(), one).over(Timing.in(report.results(), other), metric);
  }

  Figure figure(Timed timed) {
    return metric.figure(metric.value(timed));
  }

  Section section(Ranking ranking) {
    Entry.Place place = ranking.place();
    IntSummaryStatistics runs =
        ranking.rows().stream().mapToInt(row -> row.runs().size()).summaryStatistics();
    String least = runs.getMin() == runs.getMax() ? "" : runs.getMin() + " to ";
    String title =
        place + ", " + least + runs.getMax() + (runs.getMax() == 1 ? " run each" : " runs each");
    String id = place.toString().replaceAll("\\W+", "-");
    return new Section(id, place.toString(), title, List.of(), table(ranking), List.of());
  }

  private Table table(Ranking ranking) {
    List<Timed> rows = ranking.rows();
    List<Integer> ranks = IntStream.rangeClosed(1, rows.size()).boxed().toList();
    boolean several = rows.size() > 1;
    String base = ranking.reference() == null ? metric.best() : "reference";
    Function<Timed, Object> ratio =
        row -> row.equals(ranking.base()) ? base : ranking.ratio(row, ranking.base()).text();

    return Table.of(
        List.of(
            Column.of(RIGHT, "#", 0, ranks, rank -> several ? rank : ""),
            Column.of(WORDS, "name", 0, rows, this::name),
            Column.of(RIGHT, metric.noun(), 0, rows, this::figure),
            Column.of(BAR, "", 4, Bar.of(rows, metric), bar -> bar),
            Column.of(LEFT, "vs " + base + " (95% CI)", 0, rows, several ? ratio : row -> ""),
            Column.of(WORDS, "", 0, rows, row -> remark(row, ranking)),
            Column.of(RIGHT, "allocated", 0, rows, Standings::allocated),
            Column.of(RIGHT, "sd", 1, rows, this::spread),
            Column.of(RIGHT, "wall time", 2, rows, row -> beside(Metric.WALL, row)),
            Column.of(RIGHT, "CPU", 2, rows, row -> beside(Metric.CPU, row)),
            Column.of(RIGHT, "peak RSS", 3, rows, row -> beside(Metric.MEMORY, row)),
            Column.of(RIGHT, "Mpx/s", 5, rows, row -> metric == Metric.WALL ? speed(row) : "")));
  }

  /** What a reader must know to weigh that row. */
  private Cell remark(Timed row, Ranking ranking) {
    StringJoiner words = new StringJoiner("; ");
    Ratio ratio = ranking.ratio(row, ranking.base());
    if (!row.equals(ranking.base()) && !ratio.clear()) {
      words.add(ratio.doubt().words);
    }
    if (row.entry().category() == Category.SHORTCUTS) {
      words.add("takes shortcuts");
    }
    Stalls.of(row, metric).ifPresent(stalls -> words.add(stalls.toString()));
    if (row.leftItsCores()) {
      words.add("used more cores");
    }
    return new Cell(words.toString(), row.leftItsCores() ? Tone.BAD : Tone.WARNING);
  }

  String name(Timed timed) {
    return sweep.nameAmongRivals(timed.entry());
  }

  private static String allocated(Timed timed) {
    return timed
        .findings()
        .allocatedBytes()
        .map(bytes -> Figure.bytes(bytes).toString())
        .orElse("");
  }

  private Figure speed(Timed timed) {
    return Figure.of(timed.megapixelsPer(metric.value(timed)));
  }

  private String spread(Timed timed) {
    return timed.runs().size() == 1
        ? ""
        : String.format(Locale.ROOT, "±%.1f%%", 100 * metric.spread(timed));
  }

  /** The figure of a metric that does not decide the rank, if it was measured. */
  private Object beside(Metric other, Timed timed) {
    return other == metric || (other != Metric.WALL && timed.resources().isEmpty())
        ? ""
        : other.figure(other.value(timed));
  }
}
