package mandelbrot.internal.compare.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.Table.Kind;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Key;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.results.Sweep;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.text.Tone;
import org.apache.commons.lang3.StringUtils;

/**
 * The entries along one swept dimension: as lines if its values are numbers, and but for sizes as a
 * table in which each cell is compared with the first of its row.
 *
 * @param series for each name that entries share along the sweep, those entries by their value
 */
record SweepView(
    Standings standings,
    Dimension dimension,
    List<String> values,
    Map<String, Map<String, Timed>> series) {

  /** One for each dimension along which some program has two times. */
  static List<SweepView> of(Standings standings) {
    List<SweepView> views = new ArrayList<>();
    standings
        .sweep
        .values()
        .forEach(
            (dimension, values) -> {
              Map<String, Map<String, Timed>> series = new LinkedHashMap<>();
              for (Timed timed : standings.report.results().timed()) {
                Key key = timed.entry().key();
                String value = key.get(dimension);
                if (value != null) {
                  String name = standings.sweep.name(along(dimension, key, standings));
                  series.computeIfAbsent(name, none -> new HashMap<>()).put(value, timed);
                }
              }
              if (series.values().stream().anyMatch(row -> row.size() > 1)) {
                views.add(new SweepView(standings, dimension, values, series));
              }
            });
    return views;
  }

  /** What a series has in common. Threads that follow the cores change with them. */
  private static Key along(Dimension dimension, Key key, Standings standings) {
    List<Key> confined =
        standings.report.results().entries().stream()
            .map(Entry::key)
            .filter(other -> other.isSameProgram(key) && other.get(Dimension.CORES) != null)
            .toList();
    return dimension == Dimension.CORES && Sweep.threadsFollowCores(confined)
        ? key.without(Dimension.CORES, Dimension.THREADS)
        : key.without(dimension);
  }

  /** How and where that series first failed; empty if it did not. */
  String failureOf(String name) {
    return standings.report.results().failures().stream()
        .filter(
            one ->
                name.equals(standings.sweep.name(along(dimension, one.entry().key(), standings))))
        .flatMap(
            one ->
                Stream.ofNullable(one.entry().key().get(dimension))
                    .map(value -> one.status() + " at " + dimension.label(value)))
        .findFirst()
        .orElse("");
  }

  Section section() {
    String first = dimension.label(values.get(0));
    String noun = StringUtils.capitalize(standings.metric.noun());
    String label = "By " + (dimension == Dimension.JDK ? "JDK" : dimension.parameter());
    boolean sizes = dimension == Dimension.SIZE;
    String against = showsSpeedUp() ? ", with the speed-up over " : ", relative to ";
    String title =
        noun + " " + StringUtils.uncapitalize(label) + (sizes ? "" : against + first + " (95% CI)");
    return new Section(
        dimension.parameter(),
        label,
        title,
        dimension.isCount() ? SweepPanels.of(this) : List.of(),
        sizes ? null : table(),
        List.of());
  }

  /** What the last value does, over all programs. */
  Optional<Text> sentence() {
    String last = values.get(values.size() - 1);
    List<Ratio> ratios =
        series.values().stream()
            .flatMap(row -> ratio(row, last).stream())
            .sorted(Comparator.comparingDouble(Ratio::value))
            .toList();
    if (ratios.isEmpty() || dimension == Dimension.SIZE) {
      return Optional.empty();
    }
    String range =
        Stream.of(ratios.get(0), ratios.get(ratios.size() - 1))
            .map(ratio -> Figure.of(ratio.value()).toString())
            .distinct()
            .collect(joining(" to "));
    String from = dimension.label(values.get(0));
    String to = dimension.label(last);
    String words =
        (showsSpeedUp()
                ? "From %s to %s, the speed-up is %s".formatted(from, to, range)
                : "With %s, the %s is %s times that with %s"
                    .formatted(to, standings.metric.noun(), range, from))
            + (ratios.size() > 1 ? ", depending on the entry" : "")
            + (ratios.stream().anyMatch(Ratio::clear)
                ? "."
                : ": " + ratios.get(0).doubt().words + ".");
    return Optional.of(Text.of(Tone.PLAIN, words));
  }

  /** More cores or threads should shorten the time, so their ratio is inverted to a speed-up. */
  private boolean showsSpeedUp() {
    return dimension.isCount() && standings.metric == Metric.WALL;
  }

  private Table table() {
    List<Map.Entry<String, Map<String, Timed>>> rows =
        series.entrySet().stream().filter(row -> row.getValue().size() > 1).toList();
    List<Column> columns = new ArrayList<>();
    columns.add(Column.of(Kind.WORDS, "name", 0, rows, Map.Entry::getKey));
    for (String value : values) {
      columns.add(
          Column.of(
              Kind.WORDS, dimension.label(value), 0, rows, row -> cell(row.getValue(), value)));
    }
    return Table.of(columns);
  }

  private String cell(Map<String, Timed> row, String value) {
    Timed timed = row.get(value);
    return timed == null
        ? ""
        : standings.figure(timed)
            + ratio(row, value)
                .map(
                    ratio ->
                        ", " + ratio.text() + (ratio.clear() ? "" : ": " + ratio.doubt().words))
                .orElse("");
  }

  private Optional<Ratio> ratio(Map<String, Timed> row, String value) {
    Timed first = row.get(values.get(0));
    Timed timed = row.get(value);
    if (first == null || timed == null || timed.equals(first)) {
      return Optional.empty();
    }
    return Optional.of(
        showsSpeedUp() ? standings.ratio(first, timed) : standings.ratio(timed, first));
  }
}
