package mandelbrot.internal.compare.report.files;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.Change;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Remarks;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.text.Printable;

/** Results as GitHub's Markdown, without headings, so that they fit into any page. */
final class MarkdownReport {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$#@]|^[=+-](?!\\d|$)");

  private final List<String> blocks = new ArrayList<>();

  private MarkdownReport() {}

  static String of(Report report) {
    Results results = report.results();
    Remarks remarks = new Remarks(report);
    MarkdownReport page = new MarkdownReport();
    page.paragraph(remarks.machine() + ". " + remarks.scope());
    report.rankings().forEach(page::addRanking);
    if (!results.failures().isEmpty()) {
      page.table(
          "Not timed",
          row("name", "status", "diagnosis") + "|---|---|---|\n",
          results.failures().stream().map(MarkdownReport::failedRow));
    }
    Changes changes = report.changes();
    if (changes != null) {
      page.addChanges(changes);
    }
    remarks.warnings().forEach(page::paragraph);
    remarks.notes().forEach(page::paragraph);
    for (RankedEntry ranked : report.ranked()) {
      page.code("Profile of " + ranked.entry().name(), ranked.timed().profile());
    }
    page.code("Commands", remarks.recipes());
    return String.join("\n", page.blocks);
  }

  private void addRanking(List<RankedEntry> ranking) {
    String ratio = "vs " + ranking.get(0).unit() + " (95% CI)";
    table(
        Remarks.caption(ranking),
        row("rank", "name", "class", "median ± sd", "CPU", "peak RSS", "Mpx/s", ratio)
            + "|--:|---|---|--:|--:|--:|--:|---|\n",
        ranking.stream().map(MarkdownReport::timedRow));
  }

  private void addChanges(Changes changes) {
    if (!changes.matched().isEmpty()) {
      table(
          changes.heading(),
          row("name", "before", "now", "change", "95% CI", "verdict")
              + "|---|--:|--:|--:|---|---|\n",
          changes.matched().stream().map(MarkdownReport::changedRow));
    }
    changes.unmatched().forEach(this::paragraph);
    changes.warnings().forEach(this::paragraph);
    changes.gate().forEach(this::paragraph);
  }

  private void paragraph(String sentence) {
    blocks.add(text(sentence) + "\n");
  }

  private void table(String caption, String head, Stream<String> rows) {
    blocks.add("**" + text(caption) + "**\n\n" + head + rows.collect(joining()));
  }

  /** Indented, since no text can end such a block as it could a fenced one. */
  private void code(String caption, List<String> lines) {
    if (!lines.isEmpty()) {
      blocks.add("**" + text(caption) + "**\n");
      blocks.add(lines.stream().map(line -> "    " + Printable.of(line) + "\n").collect(joining()));
    }
  }

  private static String changedRow(Change change) {
    return row(
        change.name(),
        Figure.seconds(change.medianBefore()),
        Figure.seconds(change.now().times().median()),
        change.sizeText(),
        change.intervalText(),
        change.verdictText());
  }

  private static String timedRow(RankedEntry ranked) {
    return row(
        ranked.rank(),
        ranked.entry().name(),
        ranked.entry().category().label(),
        Figure.seconds(ranked.median()) + ranked.spreadText(" ± "),
        ranked.cpuText(),
        ranked.peakRssText(),
        Figure.of(ranked.megapixelsPerSecond()),
        ranked.ratioText());
  }

  private static String failedRow(FailedEntry failure) {
    return row(failure.entry().name(), failure.status(), String.join(" ", failure.diagnosis()));
  }

  private static String row(Object... cells) {
    return Stream.of(cells)
        .map(cell -> text(cell.toString()))
        .collect(joining(" | ", "| ", " |\n"));
  }

  private static String text(String text) {
    return MARKUP.matcher(Printable.of(text)).replaceAll("\\\\$0");
  }
}
