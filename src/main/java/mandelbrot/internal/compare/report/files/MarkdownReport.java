package mandelbrot.internal.compare.report.files;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Answer;
import mandelbrot.internal.compare.report.Page;
import mandelbrot.internal.compare.report.Remarks;
import mandelbrot.internal.compare.report.Section;
import mandelbrot.internal.compare.report.Table;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.report.Table.Kind;
import mandelbrot.internal.text.Printable;

/**
 * Lays a {@link Page} out as GitHub's Markdown, without headings, so that it fits into any
 * document.
 */
final class MarkdownReport {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$#@]|^[=+-](?!\\d|$)");

  private MarkdownReport() {}

  static String of(Report report) {
    Remarks remarks = new Remarks(report);
    List<String> blocks =
        new ArrayList<>(
            List.of(
                bold(report.results().details().title()),
                text(String.join(" ", Answer.of(report)))));
    for (Section section : new Page(report).sections()) {
      blocks.add(bold(section.title()));
      blocks.add(section.table() == null ? "" : table(section.table()));
      List<String> lines = section.lines().stream().map(Table.Cell::text).toList();
      if (section.verbatim()) {
        blocks.add(listing(lines));
      } else {
        lines.forEach(line -> blocks.add((line.startsWith("  ") ? "> " : "") + text(line.strip())));
      }
    }
    blocks.add(text(remarks.machine() + ". " + remarks.scope()));
    if (!remarks.recipes().isEmpty()) {
      blocks.addAll(List.of(bold("Commands"), listing(remarks.recipes())));
    }
    return blocks.stream().filter(block -> !block.isEmpty()).collect(joining("\n\n", "", "\n"));
  }

  private static String table(Table table) {
    List<Column> columns = table.withoutBars();
    List<String> lines = new ArrayList<>();
    lines.add(row(columns, column -> text(column.heading())));
    lines.add(row(columns, column -> column.kind() == Kind.RIGHT ? "--:" : "---"));
    IntStream.range(0, table.rows())
        .forEach(row -> lines.add(row(columns, column -> text(column.cells().get(row).text()))));
    return String.join("\n", lines);
  }

  private static String row(List<Column> columns, Function<Column, String> cell) {
    return columns.stream().map(cell).collect(joining(" | ", "| ", " |"));
  }

  /** An indented code block, since backticks in the text could close a fenced one. */
  private static String listing(List<String> lines) {
    return lines.stream().map(line -> "    " + Printable.of(line)).collect(joining("\n"));
  }

  private static String bold(String title) {
    return title.isBlank() ? "" : "**" + text(title.strip()) + "**";
  }

  private static String text(String text) {
    return MARKUP.matcher(Printable.of(text)).replaceAll("\\\\$0");
  }
}
