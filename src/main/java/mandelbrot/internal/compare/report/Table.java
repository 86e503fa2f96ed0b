package mandelbrot.internal.compare.report;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.report.chart.Bar;
import mandelbrot.internal.text.Tone;
import org.jspecify.annotations.Nullable;

/** Columns of text and bars, which each format lays out in its own way. */
public record Table(List<Column> columns) {
  /** How a column is laid out. Only words may be broken over lines. */
  public enum Kind {
    WORDS,
    LEFT,
    RIGHT,
    BAR
  }

  /** A text, or in a column of bars a bar. */
  record Cell(String text, Tone tone, @Nullable Bar bar) {
    Cell(String text, Tone tone) {
      this(text, tone, null);
    }

    private static Cell of(Object value) {
      if (value instanceof Bar bar) {
        return new Cell("", Tone.PLAIN, bar);
      }
      return value instanceof Cell cell ? cell : new Cell(value.toString(), Tone.PLAIN);
    }
  }

  /**
   * A heading and a cell for each row.
   *
   * @param expendable 0 if it must stay; of the others, a narrow screen drops the highest first
   */
  public record Column(Kind kind, String heading, int expendable, List<Cell> cells) {
    /** Each row's value is a cell, a bar, or anything else as its text. */
    public static <T> Column of(
        Kind kind, String heading, int expendable, List<T> rows, Function<T, Object> cell) {
      return new Column(kind, heading, expendable, rows.stream().map(cell).map(Cell::of).toList());
    }

    boolean isMinor() {
      return expendable > 0;
    }

    /** The SVG that labels the scale of a column of bars; else empty. */
    String scale() {
      Bar first = cells.get(0).bar();
      return first == null ? "" : first.scale();
    }

    private boolean isInformative() {
      long different = cells.stream().map(Cell::text).distinct().count();
      return kind == Kind.BAR
          || different > 1
          || (!cells.get(0).text().isEmpty() && (expendable == 0 || cells.size() == 1));
    }
  }

  /** A cell, and the column that says how to lay it out. */
  record Field(Column column, Cell cell) {}

  /** A table without the columns that are empty, or expendable and the same in every row. */
  static Table of(List<Column> columns) {
    return new Table(columns.stream().filter(Column::isInformative).toList());
  }

  List<List<Field>> rows() {
    return IntStream.range(0, columns.get(0).cells().size())
        .mapToObj(row -> columns.stream().map(one -> new Field(one, one.cells().get(row))).toList())
        .toList();
  }

  Table only(Predicate<Column> wanted) {
    return new Table(columns.stream().filter(wanted).toList());
  }
}
