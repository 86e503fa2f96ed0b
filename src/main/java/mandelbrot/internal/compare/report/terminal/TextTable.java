package mandelbrot.internal.compare.report.terminal;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import mandelbrot.internal.text.Printable;
import picocli.CommandLine.Help.Ansi.Style;

/** Aligned columns that fit a screen, with a row for each item. */
final class TextTable<T> {
  private static final String GAP = "  ";

  /** Words wrap at this width rather than push other columns out. */
  private static final int ROOM_FOR_WORDS = 26;

  private static final int LEAST_ROOM_FOR_WORDS = 8;

  /** How a column is laid out. Only words may be broken over lines. */
  enum Kind {
    WORDS,
    LEFT,
    RIGHT
  }

  private static final class Column {
    final Kind kind;

    /** The first is the heading. */
    final List<String> cells = new ArrayList<>();

    final List<Style> styles = new ArrayList<>();
    int width;

    Column(Kind kind) {
      this.kind = kind;
    }

    void add(String cell, Style style) {
      cells.add(cell);
      styles.add(style);
      width = Math.max(width, length(cell));
    }

    List<String> lines(int row) {
      String cell = cells.get(row);
      return length(cell) <= width ? List.of(cell) : Printable.wrap(cell, width);
    }
  }

  private final Screen screen;
  private final List<T> items;
  private final List<Column> columns = new ArrayList<>();

  TextTable(Screen screen, List<T> items) {
    this.screen = screen;
    this.items = items;
  }

  TextTable<T> column(Kind kind, String heading, Function<T, Object> cell) {
    return column(kind, heading, cell, item -> Screen.PLAIN);
  }

  TextTable<T> column(
      Kind kind, String heading, Function<T, Object> cell, Function<T, Style> style) {
    Column column = new Column(kind);
    column.add(heading, Style.bold);
    items.forEach(item -> column.add(screen.safe(cell.apply(item).toString()), style.apply(item)));
    columns.add(column);
    return this;
  }

  int width() {
    return width(Screen.ENDLESS);
  }

  /** To fit the screen, drops the columns with these headings in turn, and then wraps words. */
  List<String> lines(String... expendable) {
    for (String heading : expendable) {
      if (width(ROOM_FOR_WORDS) > screen.columns()) {
        columns.removeIf(column -> column.cells.get(0).equals(heading));
      }
    }
    for (int excess = width() - screen.columns(); excess > 0; excess--) {
      columns.stream()
          .filter(column -> column.kind == Kind.WORDS && column.width > LEAST_ROOM_FOR_WORDS)
          .max(comparingInt(column -> column.width))
          .ifPresent(column -> column.width--);
    }
    List<String> lines = new ArrayList<>();
    for (int row = 0; row <= items.size(); row++) {
      int height = 1;
      for (Column column : columns) {
        height = Math.max(height, column.lines(row).size());
      }
      for (int line = 0; line < height; line++) {
        lines.add(line(row, line));
      }
    }
    return lines;
  }

  private String line(int row, int line) {
    List<String> cells = new ArrayList<>();
    for (Column column : columns) {
      List<String> lines = column.lines(row);
      String text = line < lines.size() ? lines.get(line) : "";
      String padding = " ".repeat(column.width - length(text));
      String painted = screen.paint(column.styles.get(row), text);
      cells.add(column.kind == Kind.RIGHT ? padding + painted : painted + padding);
    }
    return String.join(GAP, cells).stripTrailing();
  }

  private int width(int roomForWords) {
    int cells =
        columns.stream()
            .mapToInt(c -> c.kind == Kind.WORDS ? Math.min(c.width, roomForWords) : c.width)
            .sum();
    return cells + GAP.length() * (columns.size() - 1);
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
