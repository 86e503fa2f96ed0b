package mandelbrot.internal.compare.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static mandelbrot.internal.compare.report.Table.Kind.LEFT;
import static mandelbrot.internal.compare.report.Table.Kind.RIGHT;
import static mandelbrot.internal.compare.report.Table.Kind.WORDS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.report.Table.Cell;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.chart.Trend;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Failed;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Stalls;
import mandelbrot.internal.compare.verdicts.Progress;
import mandelbrot.internal.compare.verdicts.Progress.Point;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.Tone;
import mandelbrot.internal.text.Words;
import org.apache.commons.math3.stat.StatUtils;

/** One entry's progress, as a chart and a table. A long table keeps only the rows that matter. */
record ProgressView(Progress progress, Metric metric) {
  /** Up to so many points, each has its row. */
  private static final int UNFOLDED = 60;

  /** A longer table keeps the first row, so many of the last, and so many of the rest. */
  private static final int LATEST = 5, NOTABLE = 8;

  private static final double LEAST_STEP = 0.05;

  private static final int MOST_NAMED = 6;

  /**
   * A section for each of those ranges, then for each entry of the history that has two points, and
   * one for its other entries that are not shown.
   */
  static List<Section> sections(Report report, List<ProgressView> ranges) {
    List<Section> sections = new ArrayList<>();
    ranges.forEach(range -> sections.add(range.section(sections.size() + 1)));
    List<String> once = new ArrayList<>();
    for (Progress progress : Progress.of(report.history(), report.metric())) {
      Point first = progress.points().get(0);
      if (progress.points().size() > 1) {
        sections.add(new ProgressView(progress, report.metric()).section(sections.size() + 1));
      } else if (report.results().races().stream().noneMatch(first.race()::isSameAs)) {
        String time = new ProgressView(progress, report.metric()).figure(List.of(first));
        once.add(
            "%s (%s %s in race %s)"
                .formatted(progress.name(), time, progress.mode().word(), first.number()));
      }
    }
    if (!once.isEmpty()) {
      Text text = Text.of(Tone.PLAIN, Words.list(once.stream(), MOST_NAMED) + ".");
      sections.add(Section.of("raced-once", "Raced only once", List.of(text)));
    }
    return sections;
  }

  /** The commits of a range that clearly changed the figure. */
  Text culprits() {
    List<String> steps = new ArrayList<>();
    boolean afterGap = false;
    for (Point point : progress.points()) {
      Ratio change = point.change();
      if (change != null && change.clear()) {
        String commit =
            point.commit() == null
                ? point.title()
                : point.commit().label() + " \"" + point.title() + '"';
        steps.add(
            commit
                + (afterGap ? " or the gap before it" : "")
                + " ("
                + Words.percent(change.value())
                + ")");
      }
      afterGap = point.result() instanceof Failed;
    }
    String what = "the " + metric.noun() + " of " + progress.name();
    return Text.of(
        Tone.PLAIN,
        steps.isEmpty()
            ? "No commit clearly changed " + what + "."
            : "What clearly changed " + what + ": " + Words.list(steps.stream()) + ".");
  }

  private Section section(int number) {
    List<Point> points = progress.points();
    List<List<Point>> everyRow = points.stream().map(List::of).toList();
    List<List<Point>> rows = points.size() <= UNFOLDED ? everyRow : folded();
    String of = metric == Metric.WALL ? "" : ", by " + metric.noun();
    Section section =
        new Section(
            "progress-" + number,
            "Progress of " + progress.name(),
            progress.name()
                + (progress.ofCommits() ? " at each commit" : " over " + points.size() + " races")
                + of,
            List.of(),
            table(rows),
            texts());
    List<Point> marked =
        rows.stream().filter(row -> row.size() == 1).map(row -> row.get(0)).toList();
    return section
        .timed(progress.mode())
        .with(
            new Trend(points, marked, metric),
            () ->
                rows.size() == points.size()
                    ? List.of()
                    : new TextTable(new Screen(UTF_8, false, Screen.ENDLESS), table(everyRow))
                        .lines());
  }

  private List<Text> texts() {
    if (progress.ofCommits()) {
      // The change since the range's start has its own section.
      return List.of();
    }
    List<String> sentences = new ArrayList<>();
    progress
        .overall(metric)
        .ifPresent(
            ratio ->
                sentences.add(
                    "From the first time to the last: %s%s, %s."
                        .formatted(
                            Words.percent(ratio.value()),
                            ratio.interval() == null
                                ? ""
                                : " (" + ratio.interval().percents() + ")",
                            verdict(ratio))));
    if (metric != Metric.MEMORY
        && progress.points().stream()
            .map(Point::change)
            .anyMatch(
                change -> change != null && change.interval() != null && change.drift() == null)) {
      sentences.add(
          "Races of earlier releases did not measure the machine's own speed, and are judged by"
              + " their runs alone.");
    }
    return sentences.stream().map(words -> Text.of(Tone.PLAIN, words)).toList();
  }

  /** Each row is one point that matters, or all the points between two such. */
  private List<List<Point>> folded() {
    List<Point> points = progress.points();
    int latest = points.size() - LATEST;
    Set<Integer> kept = new TreeSet<>(List.of(0));
    IntStream.range(latest, points.size()).forEach(kept::add);
    IntStream.range(1, latest)
        .boxed()
        .filter(i -> step(i) > LEAST_STEP || isSpecial(points.get(i)))
        .sorted(Comparator.comparing(this::step).thenComparing(i -> i).reversed())
        .limit(NOTABLE)
        .forEach(kept::add);
    List<List<Point>> rows = new ArrayList<>();
    int next = 0;
    for (int i : kept) {
      if (i > next) {
        rows.add(points.subList(next, i));
      }
      rows.add(List.of(points.get(i)));
      next = i + 1;
    }
    return rows;
  }

  /**
   * For a clear change, how far the figures after it lie from those before; else 0. Among thousands
   * of races a few differ by chance, but those changes do not last.
   */
  private double step(int index) {
    List<Point> points = progress.points();
    Ratio change = points.get(index).change();
    if (change == null || !change.clear()) {
      return 0;
    }
    double before = median(points.subList(Math.max(0, index - LATEST), index));
    double after = median(points.subList(index, index + LATEST));
    return Math.abs(Math.log(Double.isNaN(before) ? change.value() : after / before));
  }

  private static boolean isSpecial(Point point) {
    return !point.title().isEmpty() || point.result() instanceof Failed;
  }

  private Table table(List<List<Point>> rows) {
    return Table.of(
        List.of(
            Column.of(RIGHT, "#", 0, rows, ProgressView::numbers),
            Column.of(LEFT, "date (UTC)", 0, rows, single(point -> Trend.minute(point.date()))),
            Column.of(
                LEFT,
                "commit",
                0,
                rows,
                single(point -> point.commit() == null ? "" : point.commit().label())),
            Column.of(
                WORDS, progress.ofCommits() ? "subject" : "title", 0, rows, single(Point::title)),
            Column.of(RIGHT, metric.noun(), 0, rows, this::figure),
            Column.of(
                RIGHT,
                "change",
                0,
                rows,
                single(
                    point -> point.change() == null ? "" : Words.percent(point.change().value()))),
            Column.of(WORDS, "", 0, rows, this::remark)));
  }

  private static Function<List<Point>, Object> single(Function<Point, Object> cell) {
    return row -> row.size() == 1 ? cell.apply(row.get(0)) : "";
  }

  private static String numbers(List<Point> row) {
    return row.get(0).number() + (row.size() == 1 ? "" : "-" + row.get(row.size() - 1).number());
  }

  /** For several points, their median. */
  private String figure(List<Point> row) {
    return Double.isNaN(median(row)) ? "none" : metric.figure(median(row)).toString();
  }

  /** NaN if none of them was timed. */
  private double median(List<Point> points) {
    List<Timed> timed = Row.only(Timed.class, points.stream().map(Point::result).toList());
    return StatUtils.percentile(timed.stream().mapToDouble(metric::value).toArray(), 50);
  }

  private Cell remark(List<Point> row) {
    Point point = row.get(0);
    if (row.size() > 1) {
      return new Cell("the median of " + row.size() + " races", Tone.PLAIN);
    }
    if (point.result() instanceof Failed failed) {
      return new Cell((progress.ofCommits() ? "a gap: " : "") + failed.status(), Tone.BAD);
    }
    Ratio change = point.change();
    StringJoiner words = new StringJoiner("; ");
    if (change != null) {
      words.add(verdict(change));
    }
    if (!point.settingsBefore().isEmpty()) {
      words.add("before: " + point.settingsBefore());
    }
    Stalls.of((Timed) point.result(), metric).ifPresent(stalls -> words.add(stalls.toString()));
    if (!progress.ofCommits() && point.race().interrupted()) {
      words.add("interrupted");
    } else if (!progress.ofCommits() && point.race().conditions().gated()) {
      words.add("gated");
    }
    return new Cell(words.toString(), Trend.tone(point));
  }

  private String verdict(Ratio ratio) {
    if (ratio.doubt() == Ratio.Doubt.DRIFT) {
      return "the machine moved by up to "
          + Words.excess(requireNonNull(ratio.drift()).allowance());
    }
    return ratio.clear()
        ? (ratio.value() > 1 ? metric.worse() : metric.better())
        : ratio.doubt().words;
  }
}
