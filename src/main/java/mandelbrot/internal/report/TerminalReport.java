package mandelbrot.internal.report;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.report.Baseline.Change;
import mandelbrot.internal.report.Screen.Ink;
import mandelbrot.internal.timing.Failure;
import mandelbrot.internal.timing.Ratio;
import mandelbrot.internal.timing.Results;
import org.jspecify.annotations.Nullable;

/** What a comparison prints: a ranking for each size, the failures, and the change since before. */
public final class TerminalReport {
  private static final int COLUMNS = 120;
  private static final int SHORTEST_BAR = 5;
  private static final int LONGEST_BAR = 24;

  private final Screen screen;
  private final List<String> lines = new ArrayList<>();

  private TerminalReport(Screen screen) {
    this.screen = screen;
  }

  /** The text for standard output, ending in a line feed. */
  public static String of(Results results, @Nullable Baseline baseline, boolean colour) {
    return of(results, baseline, Screen.standardOutput(colour));
  }

  static String of(Results results, @Nullable Baseline baseline, Screen screen) {
    TerminalReport report = new TerminalReport(screen);
    Remarks remarks = new Remarks(results);
    report.say(Ink.PLAIN, remarks.machine());
    report.say(Ink.PLAIN, remarks.scope());
    Standing.bySize(results).values().forEach(report::addRanking);
    report.addFailures(results.failures());
    if (baseline != null && !results.timed().isEmpty()) {
      report.addChanges(results, baseline);
    }
    report.lines.add("");
    remarks.warnings().forEach(warning -> report.say(Ink.YELLOW, warning));
    remarks.notes().forEach(note -> report.say(Ink.PLAIN, note));
    return String.join("\n", report.lines).stripTrailing() + "\n";
  }

  private void addRanking(List<Standing> ranking) {
    heading(Remarks.caption(ranking));
    int room = COLUMNS - table(ranking, SHORTEST_BAR).width();
    lines.addAll(table(ranking, Math.min(LONGEST_BAR, SHORTEST_BAR + Math.max(0, room))).lines());
  }

  private TextTable<Standing> table(List<Standing> ranking, int barColumns) {
    double slowest = ranking.get(ranking.size() - 1).median();
    return new TextTable<>(screen, ranking)
        .right("#", Standing::rank)
        .left("name", s -> s.entry().name())
        .left("class", s -> s.entry().category().label())
        .right("median", s -> Figure.seconds(s.median()))
        .right("sd", s -> s.spreadText(screen.plusMinus()))
        .right("CPU", Standing::cpuText)
        .right("peak RSS", Standing::peakRssText)
        .right("Mpx/s", s -> Figure.of(s.megapixelsPerSecond()))
        .left("time", s -> screen.bar(barColumns * s.median() / slowest), s -> Ink.CYAN)
        .left(
            "vs fastest (95% CI)", Standing::ratioText, s -> s.rank() == 1 ? Ink.GREEN : Ink.PLAIN);
  }

  private void addFailures(List<Failure> failures) {
    if (!failures.isEmpty()) {
      heading("Not timed");
    }
    for (Failure failure : failures) {
      say(Ink.RED, failure.entry().name() + ": " + failure.status());
      failure.diagnosis().forEach(sentence -> say(Ink.PLAIN, "  " + sentence));
    }
  }

  private void addChanges(Results results, Baseline baseline) {
    heading("Against the baseline");
    if (baseline.mode() != results.mode()) {
      say(
          Ink.YELLOW,
          "Warning: the baseline was timed "
              + (baseline.mode() == Results.Mode.JMH ? "with" : "without")
              + " --jmh, so its times do not compare with these.");
      return;
    }
    List<Change> changes = baseline.changes(results);
    if (!changes.isEmpty()) {
      lines.addAll(
          new TextTable<>(screen, changes)
              .left("name", c -> c.now().entry().name())
              .right("before", c -> Figure.seconds(c.before().median()))
              .right("now", c -> Figure.seconds(c.now().times().median()))
              .right("change", c -> Figure.change(c.ratio().value()))
              .left("95% CI", c -> interval(c.ratio()))
              .left("verdict", TerminalReport::verdict, c -> ink(c.ratio()))
              .lines());
    }
    results.timed().stream()
        .filter(timed -> changes.stream().noneMatch(change -> change.now().equals(timed)))
        .forEach(timed -> say(Ink.PLAIN, "Not in the baseline: " + timed.entry().name()));
    List<String> differences = baseline.differencesFrom(results.machine());
    if (!differences.isEmpty()) {
      say(Ink.YELLOW, "Warning: the machine differs, which may explain a change.");
      differences.forEach(difference -> say(Ink.YELLOW, "  " + difference));
    }
  }

  private static String interval(Ratio ratio) {
    Ratio.Interval interval = ratio.interval();
    return interval == null
        ? "-"
        : Figure.change(interval.low()) + " to " + Figure.change(interval.high());
  }

  private static String verdict(Change change) {
    Ratio ratio = change.ratio();
    String verdict;
    if (ratio.interval() == null) {
      verdict = "one run gives no interval";
    } else if (ratio.isClear()) {
      verdict = ratio.value() > 1 ? "slower" : "faster";
    } else {
      verdict = "no clear difference";
    }
    String settings = String.join(", ", change.formerSettings());
    return settings.isEmpty() ? verdict : verdict + " (before: " + settings + ")";
  }

  private static Ink ink(Ratio ratio) {
    if (!ratio.isClear()) {
      return Ink.PLAIN;
    }
    return ratio.value() > 1 ? Ink.RED : Ink.GREEN;
  }

  private void heading(String text) {
    lines.add("");
    say(Ink.BOLD, text);
  }

  private void say(Ink ink, String text) {
    lines.add(screen.paint(ink, screen.safe(text)));
  }
}
