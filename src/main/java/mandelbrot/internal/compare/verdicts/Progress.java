package mandelbrot.internal.compare.verdicts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import mandelbrot.internal.compare.results.Commit;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Conditions.Mode;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.History;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Revision;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Sweep;
import org.jspecify.annotations.Nullable;

/**
 * One entry over the races of a history, or over the commits of a range.
 *
 * @param points from the oldest; at least one
 * @param ofCommits whether all points are of one race, the last being the working copy
 */
public record Progress(String name, List<Point> points, boolean ofCommits) {
  /**
   * What became of the entry in one race, or at one commit.
   *
   * @param number counted from 1
   * @param title empty if it is the same as the race before had, which hands its title on
   * @param change since the timed point before; null for the first, and for a failure
   * @param settingsBefore that point's, in words, where they differ
   */
  public record Point(
      int number,
      String date,
      @Nullable Commit commit,
      String title,
      Race race,
      Row result,
      @Nullable Ratio change,
      String settingsBefore) {
    private Point after(Timing before, Ratio ratio) {
      String settings = Matches.otherSettings(before.timed().entry().key(), result.entry().key());
      return new Point(number, date, commit, title, race, result, ratio, settings);
    }
  }

  /** An entry as its newest race has it, among the rivals that tell its settings apart. */
  private record Series(Entry entry, Race race, List<Point> newestFirst) {}

  /** For every entry, starting with those of the newest race. */
  public static List<Progress> of(History history, Metric metric) {
    List<Series> all = new ArrayList<>();
    Map<List<?>, List<Series>> byTask = new HashMap<>();
    for (int place = history.races().size() - 1; place >= 0; place--) {
      Race race = history.races().get(place);
      for (Row row : race.rows()) {
        if (row instanceof Timed timed && !metric.isKnownFor(timed)) {
          continue;
        }
        List<Series> candidates =
            byTask.computeIfAbsent(
                List.of(row.entry().key().task(), race.conditions().mode()),
                none -> new ArrayList<>());
        Series series =
            candidates.stream().filter(one -> has(one, row, race)).findFirst().orElse(null);
        if (series == null) {
          series = new Series(row.entry(), race, new ArrayList<>());
          candidates.add(series);
          all.add(series);
        }
        series.newestFirst.add(point(history, place, row));
      }
    }
    return named(all, metric);
  }

  private static Point point(History history, int place, Row row) {
    Race race = history.races().get(place);
    Conditions conditions = race.conditions();
    boolean handedOn = place > 0 && history.title(place).equals(history.title(place - 1));
    String title = handedOn ? "" : history.title(place);
    return new Point(place + 1, conditions.date(), conditions.commit(), title, race, row, null, "");
  }

  private static boolean has(Series series, Row row, Race race) {
    return Matches.find(series.entry, series.race.entries(), race.rows()).equals(Optional.of(row));
  }

  /** That of all its points. */
  public Mode mode() {
    return points.get(0).race().conditions().mode();
  }

  private static List<Progress> named(List<Series> all, Metric metric) {
    Iterator<Entry> named = Sweep.named(all.stream().map(Series::entry).toList()).iterator();
    List<Progress> progress = new ArrayList<>();
    for (Series series : all) {

      List<Point> points = new ArrayList<>(series.newestFirst);
      Collections.reverse(points);
      String name = named.next().name();
      progress.add(
          new Progress(name, judged(points, (now, before) -> now.over(before, metric)), false));
    }
    return progress;
  }

  /** For each of the user's entries, if the report is of a race against a range of commits. */
  public static List<Progress> alongRange(Report report) {
    int steps = stepsAlongRange(report.results());
    Race race = report.results().races().get(0);
    List<Row> own =
        race.rows().stream().filter(row -> RaceBaseline.REVISION.covers(row, report)).toList();
    // However many commits there are, chance should seldom make any of them look guilty.
    BiFunction<Timing, Timing, Ratio> change =
        (now, before) -> {
          double errorRate = Math.min(now.errorRate(steps + own.size()), Ratio.ERROR_RATE / steps);
          return Ratio.of(now.quotient(before, report.metric()), null, errorRate, 1);
        };
    return steps == 0
        ? List.of()
        : own.stream()
            .map(
                row -> new Progress(row.entry().name(), judged(atCommits(row, race), change), true))
            .toList();
  }

  /** How many changes from one commit to the next those results show. */
  static int stepsAlongRange(Results results) {
    List<Revision> revisions = results.races().get(0).revisions();
    return results.isMerged() || revisions.size() < 2
        ? 0
        : revisions.stream().mapToInt(revision -> revision.rows().size()).sum();
  }

  private static List<Point> atCommits(Row row, Race race) {
    List<Point> points = new ArrayList<>();
    int number = 1;
    for (Revision at : race.revisions()) {
      Row then = Matches.find(row.entry(), race.entries(), at.rows()).orElse(null);
      if (then != null) {
        points.add(new Point(number, at.date(), at.commit(), at.subject(), race, then, null, ""));
      }
      number++;
    }
    points.add(
        new Point(number, race.conditions().date(), null, "the working copy", race, row, null, ""));
    return points;
  }

  private static List<Point> judged(List<Point> points, BiFunction<Timing, Timing, Ratio> change) {
    List<Point> judged = new ArrayList<>();
    Timing before = null;
    for (Point point : points) {
      if (point.result instanceof Timed timed) {
        Timing now = new Timing(point.race, timed);
        judged.add(before == null ? point : point.after(before, change.apply(now, before)));
        before = now;
      } else {
        judged.add(point);
      }
    }
    return judged;
  }

  /** From the first timed point to the last, if there are two. */
  public Optional<Ratio> overall(Metric metric) {
    List<Timing> timings =
        points.stream()
            .filter(point -> point.result instanceof Timed)
            .map(point -> new Timing(point.race, (Timed) point.result))
            .toList();
    return timings.size() < 2
        ? Optional.empty()
        : Optional.of(timings.get(timings.size() - 1).over(timings.get(0), metric));
  }
}
