package mandelbrot.internal.compare.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.report.Table.Kind;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.Printable;

/**
 * Lays a {@link Page} out as GitHub's Markdown, without headings, so that it fits into any
 * document.
 */
public final class MarkdownReport {
  /** What is markup anywhere, and what would start a list or underline a heading. */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]<>|&~$#@]|^[=+-](?!\\d|$)|(?<=^\\d{1,9})[.)](?= |$)");

  private MarkdownReport() {}

  public static String of(Report report) {
    Page page = Page.of(report);
    List<String> blocks = new ArrayList<>(List.of(bold(page.title())));
    page.headline().forEach(text -> blocks.add(text(text.words())));
    blocks.add(list(page.doubts().stream().map(doubt -> "Warning: " + text(doubt.words()))));
    for (Section section : page.sections()) {
      if (section.table() != null || !section.texts().isEmpty()) {
        blocks.add(bold(section.title()));
      }
      blocks.add(section.table() == null ? "" : table(section.table()));
      for (Text text : section.texts()) {
        blocks.add(text(text.words()));
        blocks.add(listing(text.listing()));
      }
    }
    page.notes().forEach(note -> blocks.add(text(note.words())));
    blocks.add(bold("The race"));
    blocks.add(list(page.facts().all().stream().map(MarkdownReport::fact)));
    if (!page.facts().commands().isEmpty()) {
      blocks.addAll(List.of(bold("Commands"), listing(page.facts().commands())));
    }
    return blocks.stream().filter(block -> !block.isEmpty()).collect(joining("\n\n", "", "\n"));
  }

  private static String fact(Facts.Fact fact) {
    return fact.name()
        + (fact.code()
            ? ":\n\n  " + listing(List.of(fact.value())) + "\n"
            : ": " + text(fact.value()));
  }

  private static String table(Table withBars) {
    Table table = withBars.only(column -> column.kind() != Kind.BAR);
    List<String> lines = new ArrayList<>();
    lines.add(row(table.columns().stream().map(column -> text(column.heading()))));
    lines.add(row(table.columns().stream().map(one -> one.kind() == Kind.RIGHT ? "--:" : "---")));
    table.rows().forEach(row -> lines.add(row(row.stream().map(one -> text(one.cell().text())))));
    return String.join("\n", lines);
  }

  private static String row(Stream<String> cells) {
    return cells.collect(joining(" | ", "| ", " |"));
  }

  private static String list(Stream<String> items) {
    return items.map(item -> "- " + item).collect(joining("\n"));
  }

  /** An indented code block, since backticks in the text could close a fenced one. */
  private static String listing(List<String> lines) {
    return lines.stream().map(line -> "    " + Printable.of(line)).collect(joining("\n"));
  }

  private static String bold(String title) {
    return title.isBlank() ? "" : "**" + text(title) + "**";
  }

  private static String text(String text) {
    return MARKUP.matcher(Printable.of(text).strip()).replaceAll("\\\\$0");
  }
}
