package mandelbrot.internal.compare.report.terminal;

import static mandelbrot.internal.compare.report.terminal.Screen.PLAIN;
import static mandelbrot.internal.compare.report.terminal.TextTable.Kind.LEFT;
import static mandelbrot.internal.compare.report.terminal.TextTable.Kind.RIGHT;
import static mandelbrot.internal.compare.report.terminal.TextTable.Kind.WORDS;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.judge.Change;
import mandelbrot.internal.compare.judge.Changes;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.report.Remarks;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.text.Printable;
import picocli.CommandLine.Help.Ansi.Style;

/** What a comparison prints: a ranking for each size, the failures, and the change since before. */
public final class TerminalReport {
  /** Bars grow until the table is this wide. */
  private static final int ROOMY = 120;

  private static final int SHORTEST_BAR = 5;
  private static final int LONGEST_BAR = 24;

  private final Screen screen;
  private final List<String> lines = new ArrayList<>();

  private TerminalReport(Screen screen) {
    this.screen = screen;
  }

  /** The text for standard output, ending in a line feed. */
  public static String of(Report report, boolean isTerminal, boolean colour) {
    return of(report, Screen.standardOutput(isTerminal, colour));
  }

  static String of(Report report, Screen screen) {
    TerminalReport text = new TerminalReport(screen);
    Remarks remarks = new Remarks(report);
    text.say(PLAIN, remarks.machine());
    text.say(PLAIN, remarks.scope());
    report.rankings().forEach(text::addRanking);
    report.ranked().forEach(text::addProfile);
    text.addFailures(report.results().failures());
    Changes changes = report.changes();
    if (changes != null) {
      text.addChanges(changes);
    }
    text.lines.add("");
    remarks.warnings().forEach(warning -> text.say(Style.fg_yellow, warning));
    remarks.notes().forEach(note -> text.say(PLAIN, note));
    return String.join("\n", text.lines).stripTrailing() + "\n";
  }

  private void addRanking(List<RankedEntry> ranking) {
    heading(Remarks.caption(ranking));
    int room = Math.min(ROOMY, screen.columns()) - table(ranking, SHORTEST_BAR).width();
    int bar = Math.min(LONGEST_BAR, SHORTEST_BAR + Math.max(0, room));
    lines.addAll(table(ranking, bar).lines("time", "Mpx/s", "class", "peak RSS", "CPU", "sd"));
  }

  private TextTable<RankedEntry> table(List<RankedEntry> ranking, int bar) {
    double slowest = ranking.get(ranking.size() - 1).median();
    return new TextTable<>(screen, ranking)
        .column(RIGHT, "#", RankedEntry::rank)
        .column(WORDS, "name", s -> s.entry().name())
        .column(LEFT, "class", s -> s.entry().category().label())
        .column(RIGHT, "median", s -> Figure.seconds(s.median()))
        .column(RIGHT, "sd", s -> s.spreadText(screen.plusMinus()))
        .column(RIGHT, "CPU", RankedEntry::cpuText)
        .column(RIGHT, "peak RSS", RankedEntry::peakRssText)
        .column(RIGHT, "Mpx/s", s -> Figure.of(s.megapixelsPerSecond()))
        .column(LEFT, "time", s -> screen.bar(bar * s.median() / slowest), s -> Style.fg_cyan)
        .column(
            LEFT,
            "vs " + ranking.get(0).unit() + " (95% CI)",
            RankedEntry::ratioText,
            s -> s.rank() == 1 ? Style.fg_green : PLAIN);
  }

  private void addProfile(RankedEntry ranked) {
    if (!ranked.timed().profile().isEmpty()) {
      heading("Profile of " + ranked.entry().name());
      // JMH pads its headings with dots to 100 columns.
      ranked
          .timed()
          .profile()
          .forEach(line -> say(PLAIN, "  " + line.replaceAll("\\.{5,}$", "....")));
    }
  }

  private void addFailures(List<FailedEntry> failures) {
    if (!failures.isEmpty()) {
      heading("Not timed");
    }
    for (FailedEntry failure : failures) {
      say(Style.fg_red, failure.entry().name() + ": " + failure.status());
      failure.diagnosis().forEach(sentence -> say(PLAIN, "  " + sentence));
    }
  }

  private void addChanges(Changes changes) {
    heading(changes.heading());
    if (!changes.matched().isEmpty()) {
      lines.addAll(
          new TextTable<>(screen, changes.matched())
              .column(WORDS, "name", Change::name)
              .column(RIGHT, "before", c -> Figure.seconds(c.medianBefore()))
              .column(RIGHT, "now", c -> Figure.seconds(c.now().times().median()))
              .column(RIGHT, "change", Change::sizeText)
              .column(LEFT, "95% CI", Change::intervalText)
              .column(WORDS, "verdict", Change::verdictText, TerminalReport::style)
              .lines("now", "before"));
    }
    changes.unmatched().forEach(sentence -> say(PLAIN, sentence));
    changes.warnings().forEach(warning -> say(Style.fg_yellow, warning));
    changes.gate().forEach(sentence -> say(PLAIN, sentence));
  }

  private static Style style(Change change) {
    return switch (change.verdict()) {
      case REGRESSION, SLOWER -> Style.fg_red;
      case FASTER -> Style.fg_green;
      case UNCLEAR, ONE_RUN, REFERENCE, NO_REFERENCE -> PLAIN;
    };
  }

  private void heading(String text) {
    lines.add("");
    say(Style.bold, text);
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
