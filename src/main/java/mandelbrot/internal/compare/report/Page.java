package mandelbrot.internal.compare.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import mandelbrot.internal.compare.report.chart.Panel;
import mandelbrot.internal.compare.report.chart.Trend;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.verdicts.Progress;
import mandelbrot.internal.compare.verdicts.Question;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.Tone;
import org.jspecify.annotations.Nullable;

/**
 * All that a report says, in the order in which it matters. The terminal, Markdown, HTML and SVG
 * only lay this out. Of the facts, the terminal shows only the machine and what the times cover.
 *
 * @param headline what was found: changes since the baseline first, then the winner and the
 *     failures
 * @param doubts what may undermine the figures. Each may start with a name, and so has no capital
 * @param notes what else a reader should know of the entries
 */
record Page(
    String title,
    List<Text> headline,
    List<Text> doubts,
    List<Section> sections,
    List<Text> notes,
    Facts facts) {

  /**
   * A paragraph. Any part but its tone may be empty.
   *
   * @param advice for whoever ran the race, so only the terminal shows it
   * @param link the id of the section that tells more
   * @param listing lines that follow it, in which spaces count
   */
  record Text(String words, Tone tone, String advice, String link, List<String> listing) {
    static Text of(Tone tone, String words) {
      return new Text(words, tone, "", "", List.of());
    }

    static Text doubt(String words, String advice) {
      return new Text(words, Tone.WARNING, advice, "", List.of());
    }

    Text linkedTo(String id) {
      return new Text(words, tone, advice, id, listing);
    }

    Text above(List<String> lines) {
      return new Text(words, tone, advice, link, lines);
    }
  }

  /**
   * A part with a title.
   *
   * @param label what a link calls it
   * @param everyRow the lines of a table that is too long to be shown whole, for a format that can
   *     keep them out of sight
   */
  record Section(
      String id,
      String label,
      String title,
      List<Panel> panels,
      @Nullable Trend trend,
      @Nullable Table table,
      Supplier<List<String>> everyRow,
      List<Text> texts) {
    Section(
        String id,
        String label,
        String title,
        List<Panel> panels,
        @Nullable Table table,
        List<Text> texts) {
      this(id, label, title, panels, null, table, List::of, texts);
    }

    static Section of(String id, String title, List<Text> texts) {
      return new Section(id, title, title, List.of(), null, texts);
    }

    Section with(Trend line, Supplier<List<String>> rows) {
      return new Section(
          id, label, title, panels, line.hasTimes() ? line : null, table, rows, texts);
    }

    /** With "cold" or "warm" in its title, if it has figures. */
    Section timed(Conditions.Mode mode) {
      String marked = table == null && panels.isEmpty() ? title : title + ", " + mode.word();
      return new Section(id, label, marked, panels, trend, table, everyRow, texts);
    }

    /** The room that the names of lines take, in pixels. */
    int nameWidth() {
      return panels.stream().mapToInt(Panel::nameWidth).max().orElse(0);
    }

    /** The same lines, as the template asks for them: in a list that is empty if there are none. */
    List<List<String>> folded() {
      List<String> lines = everyRow.get();
      return lines.isEmpty() ? List.of() : List.of(lines);
    }
  }

  static Page of(Report report) {
    Standings standings = new Standings(report);
    Failures failures = new Failures(standings.sweep, report.results().failures());
    Optional<ChangesView> changes =
        Optional.ofNullable(report.changes()).map(some -> new ChangesView(some, report));
    List<SweepView> sweeps = SweepView.of(standings);
    Remarks remarks = new Remarks(standings, report.results());

    List<Text> headline = new ArrayList<>();
    changes.ifPresent(view -> headline.addAll(view.headline()));
    List<ProgressView> ranges =
        Progress.alongRange(report).stream()
            .map(one -> new ProgressView(one, report.metric()))
            .toList();
    ranges.forEach(view -> headline.add(view.culprits()));
    // Bad news goes first, and otherwise the order stays.
    headline.sort(Comparator.comparing(text -> text.tone() != Tone.BAD));
    headline.addAll(new Winner(standings).sentences());
    headline.addAll(failures.headline(report.results().timed()));
    sweeps.forEach(sweep -> sweep.sentence().ifPresent(headline::add));

    List<Text> doubts = new ArrayList<>(remarks.doubts());
    changes.ifPresent(view -> doubts.addAll(view.doubts()));

    if (report.results().conditions().stopped() == Conditions.Stopped.AT_BUDGET
        && !Question.in(report).stream().allMatch(Question::isSettled)) {
      doubts.add(
          Text.doubt(
              "the race ran out of time before everything was settled.",
              "A larger --budget narrows the intervals."));
    }

    List<Section> rankings = standings.rankings().stream().map(standings::section).toList();
    List<Section> sections = new ArrayList<>(rankings.stream().limit(1).toList());
    changes.ifPresent(view -> sections.add(view.section()));
    sections.add(failures.section());
    sweeps.forEach(sweep -> sections.add(sweep.section()));
    rankings.stream().skip(1).forEach(sections::add);
    sections.replaceAll(one -> one.timed(report.results().conditions().mode()));
    sections.addAll(ProgressView.sections(report, ranges));
    sections.add(profiles(report.results()));
    sections.removeIf(one -> one.table == null && one.panels.isEmpty() && one.texts.isEmpty());
    return new Page(report.title(), headline, doubts, sections, remarks.notes(), new Facts(report));
  }

  private static Section profiles(Results results) {
    return Section.of(
        "profiles",
        "Profiles",
        results.timed().stream()
            .map(
                timed -> Text.of(Tone.PLAIN, timed.entry().name()).above(timed.findings().others()))
            .filter(text -> !text.listing.isEmpty())
            .toList());
  }
}
