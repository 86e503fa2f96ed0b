package mandelbrot.internal.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mandelbrot.internal.text.Printable;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Results;

/** Results as GitHub's Markdown, without headings, so that they fit into any page. */
final class MarkdownReport {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$#@]|^[=+]|^-(?=.)");

  private MarkdownReport() {}

  static String of(Results results) {
    Remarks remarks = new Remarks(results);
    List<String> blocks = new ArrayList<>();
    blocks.add(text(remarks.machine() + ". " + remarks.scope()) + "\n");
    for (List<Standing> ranking : Standing.bySize(results).values()) {
      blocks.add("**" + Remarks.caption(ranking) + "**\n");
      blocks.add(
          row(
                  "rank",
                  "name",
                  "class",
                  "median ± sd",
                  "CPU",
                  "peak RSS",
                  "Mpx/s",
                  "vs fastest (95% CI)")
              + "|--:|---|---|--:|--:|--:|--:|---|\n"
              + ranking.stream().map(MarkdownReport::timedRow).collect(joining()));
    }
    if (!results.failures().isEmpty()) {
      blocks.add("**Not timed**\n");
      blocks.add(
          row("name", "status", "diagnosis")
              + "|---|---|---|\n"
              + results.failures().stream().map(MarkdownReport::failedRow).collect(joining()));
    }
    remarks.warnings().forEach(warning -> blocks.add(text(warning) + "\n"));
    remarks.notes().forEach(note -> blocks.add(text(note) + "\n"));
    return String.join("\n", blocks);
  }

  private static String timedRow(Standing standing) {
    return row(
        standing.rank(),
        standing.entry().name(),
        standing.entry().category().label(),
        Figure.seconds(standing.median()) + standing.spreadText(" ± "),
        standing.cpuText(),
        standing.peakRssText(),
        Figure.of(standing.megapixelsPerSecond()),
        standing.ratioText());
  }

  private static String failedRow(Failure failure) {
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
