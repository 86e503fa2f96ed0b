package mandelbrot.internal.compare.report.terminal;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Page;
import mandelbrot.internal.compare.report.Remarks;
import mandelbrot.internal.compare.report.Section;
import mandelbrot.internal.compare.report.Table;
import mandelbrot.internal.text.Printable;
import picocli.CommandLine.Help.Ansi.Style;

/** Lays a {@link Page} out for a terminal. */
public final class TerminalReport {
  private final Screen screen;
  private final List<String> lines = new ArrayList<>();

  private TerminalReport(Screen screen) {
    this.screen = screen;
  }

  /** The text for standard output, ending in a line feed. */
  public static String of(Report report, Screen screen) {
    TerminalReport text = new TerminalReport(screen);
    Remarks remarks = new Remarks(report);
    String title = report.results().details().title();
    if (!title.isEmpty()) {
      text.say(Style.bold, title);
    }
    text.say(Screen.PLAIN, remarks.machine());
    text.say(Screen.PLAIN, remarks.scope());
    new Page(report).sections().forEach(text::add);
    return String.join("\n", text.lines) + "\n";
  }

  private void add(Section section) {
    lines.add("");
    if (!section.title().isEmpty()) {
      say(Style.bold, section.title());
    }
    if (section.table() != null) {
      lines.addAll(new TextTable(screen, section.table()).lines());
    }
    for (Table.Cell line : section.lines()) {
      // JMH pads the headings of its profiles with dots to 100 columns.
      say(
          Screen.styleOf(line.tone()),
          section.verbatim() ? "  " + line.text().replaceAll("\\.{5,}$", "....") : line.text());
    }
  }

  /** Text that is wrapped keeps its indent. */
  private void say(Style style, String text) {
    String safe = screen.safe(text);
    String indent = safe.startsWith("  ") ? "  " : "";
    for (String line :
        Printable.wrap(safe.substring(indent.length()), screen.columns() - indent.length())) {
      lines.add(indent + screen.paint(style, line));
    }
  }
}
