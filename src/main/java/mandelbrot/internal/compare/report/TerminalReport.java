package mandelbrot.internal.compare.report;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.Printable;
import picocli.CommandLine.Help.Ansi.Style;

/** Lays a {@link Page} out for a terminal. The headline comes last, where the eye lands. */
public final class TerminalReport {
  private final Screen screen;
  private final List<String> lines = new ArrayList<>();

  private TerminalReport(Screen screen) {
    this.screen = screen;
  }

  /** The text for standard output. */
  public static String of(Report report, Screen screen) {
    Page page = Page.of(report);
    TerminalReport text = new TerminalReport(screen);
    if (!page.title().isEmpty()) {
      text.say(Style.bold, "", page.title());
    }
    text.say(Screen.PLAIN, "", page.facts().machine());
    text.say(Screen.PLAIN, "", page.facts().scope());
    page.sections().forEach(text::add);
    text.lines.add("");
    page.notes().forEach(note -> text.say("", note));
    page.doubts().forEach(doubt -> text.say("Warning: ", doubt));
    page.headline().forEach(line -> text.say("", line));
    return String.join("\n", text.lines);
  }

  private void add(Section section) {
    if (section.table() != null || !section.texts().isEmpty()) {
      lines.add("");
      say(Style.bold, "", section.title());
    }
    if (section.table() != null) {
      lines.addAll(new TextTable(screen, section.table()).lines());
    }
    section.texts().forEach(text -> say("", text));
  }

  private void say(String label, Text text) {
    say(Screen.styleOf(text.tone()), "", (label + text.words() + " " + text.advice()).strip());
    // JMH pads the headings of its profiles with dots to 100 columns.
    text.listing().forEach(line -> say(Screen.PLAIN, "  ", line.replaceAll("\\.{5,}$", "....")));
  }

  private void say(Style style, String indent, String text) {
    for (String line : Printable.wrap(screen.safe(text), screen.columns() - indent.length())) {
      lines.add(indent + screen.paint(style, line));
    }
  }
}
