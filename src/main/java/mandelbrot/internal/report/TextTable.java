package mandelbrot.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import mandelbrot.internal.report.Screen.Ink;

/** Aligned columns for a screen, with a row for each item. */
final class TextTable<T> {
  private static final String GAP = "  ";

  /** Its first cell is the heading. */
  private record Column(List<String> cells, List<Ink> inks, boolean flushRight) {
    int width() {
      return cells.stream().mapToInt(TextTable::length).max().orElseThrow();
    }
  }

  private final Screen screen;
  private final List<T> items;
  private final List<Column> columns = new ArrayList<>();

  TextTable(Screen screen, List<T> items) {
    this.screen = screen;
    this.items = items;
  }

  TextTable<T> left(String heading, Function<T, String> cell) {
    return left(heading, cell, item -> Ink.PLAIN);
  }

  TextTable<T> left(String heading, Function<T, String> cell, Function<T, Ink> ink) {
    return add(heading, cell, ink, /* flushRight= */ false);
  }

  TextTable<T> right(String heading, Function<T, Object> cell) {
    return add(heading, cell, item -> Ink.PLAIN, /* flushRight= */ true);
  }

  int width() {
    return columns.stream().mapToInt(Column::width).sum() + GAP.length() * (columns.size() - 1);
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (int row = 0; row <= items.size(); row++) {
      List<String> cells = new ArrayList<>();
      for (Column column : columns) {
        String text = column.cells().get(row);
        String padding = " ".repeat(column.width() - length(text));
        String painted = screen.paint(column.inks().get(row), text);
        cells.add(column.flushRight() ? padding + painted : painted + padding);
      }
      lines.add(String.join(GAP, cells).stripTrailing());
    }
    return lines;
  }

  private TextTable<T> add(
      String heading, Function<T, ?> cell, Function<T, Ink> ink, boolean flushRight) {
    Column column =
        new Column(
            new ArrayList<>(List.of(heading)), new ArrayList<>(List.of(Ink.BOLD)), flushRight);
    for (T item : items) {
      column.cells().add(screen.safe(cell.apply(item).toString()));
      column.inks().add(ink.apply(item));
    }
    columns.add(column);
    return this;
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
