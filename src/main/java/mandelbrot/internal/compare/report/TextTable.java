package mandelbrot.internal.compare.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.report.Table.Cell;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.Table.Kind;
import mandelbrot.internal.text.Printable;
import picocli.CommandLine.Help.Ansi.Style;

/**
 * A table as aligned columns that fit a screen. It drops expendable columns, and then wraps words.
 */
public final class TextTable {
  private static final String GAP = "  ";

  /** Words wrap at this width rather than push other columns out. */
  private static final int ROOM_FOR_WORDS = 30;

  private static final int LEAST_ROOM_FOR_WORDS = 8;

  /** Bars grow from the shortest to the longest, until the table is this wide. */
  private static final int ROOMY = 120, SHORTEST_BAR = 5, LONGEST_BAR = 24;

  private final Screen screen;
  private final int rows;
  private final List<Column> columns;
  private final IdentityHashMap<Column, Integer> widths = new IdentityHashMap<>();

  public TextTable(Screen screen, Table table) {
    this.screen = screen;
    rows = table.columns().get(0).cells().size();
    columns = new ArrayList<>(table.columns());
    for (Column column : columns) {
      widths.put(
          column,
          column.kind() == Kind.BAR
              ? SHORTEST_BAR
              : IntStream.rangeClosed(0, rows)
                  .map(row -> length(text(column, row)))
                  .max()
                  .orElseThrow());
    }
    for (Column column :
        table.columns().stream()
            .sorted(Comparator.comparingInt(Column::expendable).reversed())
            .toList()) {
      if (column.expendable() > 0 && width(ROOM_FOR_WORDS) > screen.columns()) {
        columns.remove(column);
      }
    }
    int room = Math.min(ROOMY, screen.columns()) - width(Screen.ENDLESS);
    widths.replaceAll(
        (column, width) ->
            column.kind() == Kind.BAR ? Math.min(LONGEST_BAR, width + Math.max(0, room)) : width);
    for (int excess = width(Screen.ENDLESS) - screen.columns(); excess > 0; excess--) {
      columns.stream()
          .filter(column -> column.kind() == Kind.WORDS && width(column) > LEAST_ROOM_FOR_WORDS)
          .max(Comparator.comparingInt(this::width))
          .ifPresent(column -> widths.put(column, width(column) - 1));
    }
  }

  /** The headings, and then the rows. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (int row = 0; row <= rows; row++) {
      for (int line = 0; line == 0 || !line(row, line).isEmpty(); line++) {
        lines.add(line(row, line));
      }
    }
    return lines;
  }

  private String line(int row, int line) {
    StringJoiner cells = new StringJoiner(GAP);
    for (Column column : columns) {
      List<String> lines =
          Printable.wrap(
              text(column, row), column.kind() == Kind.WORDS ? width(column) : Screen.ENDLESS);
      String text = line < lines.size() ? lines.get(line) : "";
      Style style =
          row == 0
              ? Style.bold
              : column.kind() == Kind.BAR
                  ? Style.fg_cyan
                  : Screen.styleOf(column.cells().get(row - 1).tone());
      String padding = " ".repeat(width(column) - length(text));
      cells.add(
          column.kind() == Kind.RIGHT
              ? padding + screen.paint(style, text)
              : screen.paint(style, text) + padding);
    }
    return cells.toString().stripTrailing();
  }

  /** Row 0 is the headings. */
  private String text(Column column, int row) {
    if (row == 0) {
      return screen.safe(column.heading());
    }
    Cell cell = column.cells().get(row - 1);
    if (cell.bar() == null) {
      return screen.safe(cell.text());
    }
    // There is no scale here, so bars are linear, and the last is the longest.
    double longest = requireNonNull(column.cells().get(rows - 1).bar()).value();
    return rows == 1 ? "" : screen.bar(width(column) * cell.bar().value() / longest);
  }

  private int width(Column column) {
    return requireNonNull(widths.get(column));
  }

  private int width(int roomForWords) {
    return GAP.length() * (columns.size() - 1)
        + columns.stream()
            .mapToInt(
                column ->
                    column.kind() == Kind.WORDS
                        ? Math.min(width(column), roomForWords)
                        : width(column))
            .sum();
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
