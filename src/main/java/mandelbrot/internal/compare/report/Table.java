package mandelbrot.internal.compare.report;

import java.util.List;
import java.util.function.Function;

/** Columns of text, which each format lays out in its own way. */
public record Table(List<Column> columns) {
  /**
   * How a column is laid out. Only words may be broken over lines, and only a terminal draws bars.
   */
  public enum Kind {
    WORDS,
    LEFT,
    RIGHT,
    BAR
  }

  /** What a text means to the reader, which a format may show as a colour. */
  public enum Tone {
    PLAIN,
    GOOD,
    BAD,
    WARNING
  }

  /** A text. In a column of bars, it is the bar's length from 0 to 1. */
  public record Cell(String text, Tone tone) {
    static Cell plain(Object text) {
      return new Cell(text.toString(), Tone.PLAIN);
    }
  }

  /**
   * A heading and a cell for each row.
   *
   * @param expendable 0 if it must stay; of the others, a narrow screen drops the highest first
   */
  public record Column(Kind kind, String heading, int expendable, List<Cell> cells) {
    /** Each row's value is a cell, or anything else as its text. */
    public static <T> Column of(
        Kind kind, String heading, int expendable, List<T> rows, Function<T, Object> cell) {
      return new Column(
          kind,
          heading,
          expendable,
          rows.stream()
              .map(cell)
              .map(value -> value instanceof Cell toned ? toned : Cell.plain(value))
              .toList());
    }

    private boolean isInformative() {
      long different = cells.stream().map(Cell::text).distinct().count();
      return different > 1
          || (!cells.get(0).text().isEmpty() && (expendable == 0 || cells.size() == 1));
    }
  }

  /** A table without the columns that are empty, or expendable and the same in every row. */
  static Table of(List<Column> columns) {
    return new Table(columns.stream().filter(Column::isInformative).toList());
  }

  public int rows() {
    return columns.get(0).cells().size();
  }

  public List<Column> withoutBars() {
    return columns.stream().filter(column -> column.kind() != Kind.BAR).toList();
  }
}
