package mandelbrot.internal.compare.report;

import java.util.List;
import mandelbrot.internal.compare.report.Table.Cell;
import org.jspecify.annotations.Nullable;

/**
 * A part of a report: a title, which may be empty, any table, and lines of text after it.
 *
 * @param lines the text; a line that starts with two spaces belongs to the line before
 * @param verbatim whether the lines are a listing, whose spaces count
 */
public record Section(String title, @Nullable Table table, List<Cell> lines, boolean verbatim) {
  static Section of(String title, Table table) {
    return new Section(title, table, List.of(), false);
  }

  static Section listing(String title, List<String> lines) {
    return new Section(title, null, lines.stream().map(Cell::plain).toList(), true);
  }

  boolean isEmpty() {
    return table == null && lines.isEmpty();
  }
}
