package mandelbrot.internal.compare.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.Table.Kind;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.results.TimedEntry;
import org.apache.commons.lang3.StringUtils;

/**
 * A table with a row for each program and a column for each value of one swept dimension. Each cell
 * is compared with the first of its row.
 *
 * @param rows for each name that entries share along the sweep, those entries by their value
 */
public record SweepView(
    Metric metric,
    Dimension dimension,
    List<String> values,
    Map<String, Map<String, TimedEntry>> rows) {
  /** The views that reports show as tables: all but that along the size. */
  static List<SweepView> of(Report report) {
    return of(report, dimension -> dimension != Dimension.SIZE);
  }

  /** One for each wanted dimension that was swept, and along which some program has two times. */
  public static List<SweepView> of(Report report, Predicate<Dimension> wanted) {
    return report.results().sweep().values().keySet().stream()
        .filter(wanted)
        .map(dimension -> along(dimension, report))
        .filter(view -> view.rows.values().stream().anyMatch(row -> row.size() > 1))
        .toList();
  }

  /** The view along one dimension, without the entries that the dimension does not apply to. */
  private static SweepView along(Dimension dimension, Report report) {
    Results results = report.results();
    Sweep sweep = results.sweep();
    Map<String, Map<String, TimedEntry>> rows = new LinkedHashMap<>();
    for (Entry entry : results.entries()) {
      String value = entry.key().get(dimension);
      for (TimedEntry timed : results.timed()) {
        if (value != null && timed.entry().equals(entry)) {
          rows.computeIfAbsent(sweep.name(entry.key().without(dimension)), name -> new HashMap<>())
              .put(value, timed);
        }
      }
    }
    return new SweepView(
        report.metric(), dimension, sweep.values().getOrDefault(dimension, List.of()), rows);
  }

  /**
   * More cores or threads should shorten the wall time, so their ratio is inverted to a speed-up.
   */
  private boolean showsSpeedUp() {
    return dimension.isCount() && metric == Metric.WALL;
  }

  String title() {
    String first = dimension.label(values.get(0));
    return (showsSpeedUp()
            ? "Speed-up over " + first
            : StringUtils.capitalize(metric.noun()) + " relative to " + first)
        + " (95% CI)";
  }

  Table table() {
    List<String> names =
        rows.keySet().stream().filter(name -> requireNonNull(rows.get(name)).size() > 1).toList();
    List<Column> columns =
        new ArrayList<>(List.of(Column.of(Kind.WORDS, "name", 0, names, name -> name)));
    for (String value : values) {
      columns.add(
          Column.of(
              Kind.WORDS,
              dimension.label(value),
              0,
              names,
              name -> cell(requireNonNull(rows.get(name)), value)));
    }
    return Table.of(columns);
  }

  private String cell(Map<String, TimedEntry> row, String value) {
    TimedEntry timed = row.get(value);
    return timed == null
        ? ""
        : metric.figure(metric.of(timed).median())
            + ratio(row, value).map(ratio -> ", " + ratio.text()).orElse("");
  }

  private Optional<Ratio> ratio(Map<String, TimedEntry> row, String value) {
    TimedEntry first = row.get(values.get(0));
    TimedEntry timed = row.get(value);
    if (first == null || timed == null || timed.equals(first)) {
      return Optional.empty();
    }
    return Optional.of(showsSpeedUp() ? first.over(timed, metric) : timed.over(first, metric));
  }

  /** What the last value does, over all programs. */
  Optional<String> sentence() {
    String last = values.get(values.size() - 1);
    List<Ratio> ratios =
        rows.values().stream()
            .flatMap(row -> ratio(row, last).stream())
            .sorted(Comparator.comparingDouble(Ratio::value))
            .toList();
    if (ratios.isEmpty()) {
      return Optional.empty();
    }
    String range =
        Stream.of(ratios.get(0), ratios.get(ratios.size() - 1))
            .map(ratio -> Figure.of(ratio.value()).toString())
            .distinct()
            .collect(joining(" to "));
    String first = dimension.label(values.get(0));
    String ending =
        (ratios.size() > 1 ? ", depending on the entry" : "")
            + (ratios.stream().anyMatch(Ratio::isClear) ? "." : ", which is within the noise.");
    return Optional.of(
        (showsSpeedUp()
                ? "From %s to %s, the speed-up is %s".formatted(first, dimension.label(last), range)
                : "With %s, %s is %s times that with %s"
                    .formatted(
                        dimension.label(last),
                        metric == Metric.WALL ? "the time" : metric.noun(),
                        range,
                        first))
            + ending);
  }
}
