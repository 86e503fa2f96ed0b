package mandelbrot.internal.compare.report;

import static mandelbrot.internal.compare.report.Table.Kind.BAR;
import static mandelbrot.internal.compare.report.Table.Kind.LEFT;
import static mandelbrot.internal.compare.report.Table.Kind.RIGHT;
import static mandelbrot.internal.compare.report.Table.Kind.WORDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.Change;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Table.Cell;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.Table.Tone;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Measurements;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.render.variant.Category;

/** What a report shows, section by section. The terminal, Markdown and HTML only lay this out. */
public record Page(Report report) {
  /** The rankings, the views along each sweep, profiles, failures, changes and remarks. */
  public List<Section> sections() {
    List<Section> sections = new ArrayList<>();
    report
        .rankings()
        .forEach(ranking -> sections.add(Section.of(Remarks.caption(ranking), ranking(ranking))));
    SweepView.of(report).forEach(view -> sections.add(Section.of(view.title(), view.table())));
    report
        .ranked()
        .forEach(
            row ->
                sections.add(
                    Section.listing("Profile of " + row.entry().name(), row.timed().profile())));
    sections.add(failures());
    Stream.ofNullable(report.changes()).map(this::changes).forEach(sections::add);
    Remarks remarks = new Remarks(report);
    sections.add(
        new Section(
            "",
            null,
            Stream.concat(
                    toned(remarks.warnings(), Tone.WARNING), toned(remarks.notes(), Tone.PLAIN))
                .toList(),
            false));
    sections.removeIf(Section::isEmpty);
    return sections;
  }

  private Table ranking(List<RankedEntry> rows) {
    Metric metric = report.metric();
    Sweep sweep = report.results().sweep();
    double worst = report.median(rows.get(rows.size() - 1));
    boolean several = rows.size() > 1;
    boolean mixed =
        several && rows.stream().anyMatch(row -> row.entry().category() == Category.SHORTCUTS);
    String unit = rows.get(0).reference() == null ? metric.word("fastest") : "reference";
    return Table.of(
        List.of(
            Column.of(RIGHT, "#", 0, rows, row -> several ? row.rank() : ""),
            Column.of(WORDS, "name", 0, rows, row -> sweep.nameAmongRivals(row.entry())),
            Column.of(
                LEFT,
                "class",
                4,
                rows,
                row ->
                    mixed && row.entry().category() != Category.OUTSIDE
                        ? row.entry().category().label()
                        : ""),
            Column.of(
                RIGHT,
                metric == Metric.WALL ? "median" : metric.noun(),
                0,
                rows,
                report::medianText),
            Column.of(RIGHT, "sd", 1, rows, row -> spread(metric.of(row.timed()))),
            Column.of(
                RIGHT,
                "wall time",
                2,
                rows,
                row -> metric == Metric.WALL ? "" : Figure.seconds(row.timed().times().median())),
            Column.of(RIGHT, "CPU", 2, rows, row -> metric == Metric.CPU ? "" : cpu(row.timed())),
            Column.of(
                RIGHT,
                "peak RSS",
                3,
                rows,
                row -> metric == Metric.MEMORY ? "" : peakRss(row.timed())),
            Column.of(
                RIGHT,
                "Mpx/s",
                5,
                rows,
                row -> metric == Metric.WALL ? Figure.of(row.timed().megapixelsPerSecond()) : ""),
            Column.of(BAR, "", 6, rows, row -> several ? report.median(row) / worst : ""),
            Column.of(
                LEFT,
                "vs " + unit + " (95% CI)",
                0,
                rows,
                row ->
                    new Cell(
                        several ? ratio(row, unit) : "",
                        row.rank() == 1 ? Tone.GOOD : Tone.PLAIN))));
  }

  /** The standard deviation as a share of the median; empty for a single run. */
  private static String spread(Measurements runs) {
    Double deviation = runs.standardDeviation();
    return deviation == null
        ? ""
        : String.format(Locale.ROOT, "±%.1f%%", 100 * deviation / runs.median());
  }

  private static Object cpu(TimedEntry timed) {
    Double seconds = timed.mean(Usage.Resources::cpuSeconds);
    return seconds == null ? "" : Figure.seconds(seconds);
  }

  private static Object peakRss(TimedEntry timed) {
    Long bytes = timed.peakRssBytes();
    return bytes == null ? "" : Figure.mebibytes(bytes / (double) (1 << 20));
  }

  private static String ratio(RankedEntry row, String unit) {
    Ratio ratio = row.ratio();
    return ratio == null
        ? unit
        : row.clear() || ratio.interval() == null ? ratio.text() : "no clear difference";
  }

  private Section failures() {
    List<Cell> lines = new ArrayList<>();
    for (FailedEntry failure : report.results().failures()) {
      lines.add(new Cell(failure.entry().name() + ": " + failure.status(), Tone.BAD));
      failure.diagnosis().forEach(sentence -> lines.add(Cell.plain("  " + sentence)));
    }
    return new Section("Not timed", null, lines, false);
  }

  private Section changes(Changes changes) {
    Metric metric = changes.metric();
    List<Change> rows = changes.matched();
    Table table =
        rows.isEmpty()
            ? null
            : new Table(
                List.of(
                    Column.of(WORDS, "name", 0, rows, Change::name),
                    Column.of(
                        RIGHT, "before", 1, rows, change -> metric.figure(change.valueBefore())),
                    Column.of(
                        RIGHT,
                        "now",
                        2,
                        rows,
                        change -> metric.figure(metric.of(change.now()).median())),
                    Column.of(RIGHT, "change", 0, rows, Change::sizeText),
                    Column.of(LEFT, "95% CI", 0, rows, Change::intervalText),
                    Column.of(
                        WORDS,
                        "verdict",
                        0,
                        rows,
                        change -> new Cell(metric.word(change.verdictText()), tone(change)))));
    Tone gate = changes.gateFailures().isEmpty() ? Tone.GOOD : Tone.BAD;
    return new Section(
        changes.heading(),
        table,
        Stream.of(
                toned(changes.unmatched(), Tone.PLAIN),
                toned(changes.warnings(), Tone.WARNING),
                toned(changes.gate(), gate))
            .flatMap(lines -> lines)
            .toList(),
        false);
  }

  private static Tone tone(Change change) {
    return switch (change.verdict()) {
      case REGRESSION, SLOWER -> Tone.BAD;
      case FASTER -> Tone.GOOD;
      case UNCLEAR, ONE_RUN, REFERENCE, NO_REFERENCE -> Tone.PLAIN;
    };
  }

  private static Stream<Cell> toned(List<String> sentences, Tone tone) {
    return sentences.stream().map(sentence -> new Cell(sentence, tone));
  }
}
