package mandelbrot.internal.compare.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static mandelbrot.internal.compare.report.Table.Kind.LEFT;
import static mandelbrot.internal.compare.report.Table.Kind.RIGHT;
import static mandelbrot.internal.compare.report.Table.Kind.WORDS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.report.Table.Cell;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.results.Conditions;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Stalls;
import mandelbrot.internal.compare.verdicts.Baseline;
import mandelbrot.internal.compare.verdicts.Change;
import mandelbrot.internal.compare.verdicts.Change.Judged;
import mandelbrot.internal.compare.verdicts.Change.Verdict;
import mandelbrot.internal.compare.verdicts.Changes;
import mandelbrot.internal.compare.verdicts.Drift;
import mandelbrot.internal.compare.verdicts.Gate;
import mandelbrot.internal.compare.verdicts.Question;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.text.Tone;
import mandelbrot.internal.text.Words;
import org.apache.commons.lang3.StringUtils;

/** What has changed since the baseline, in sentences and a table. */
record ChangesView(Changes changes, Report report) {
  private static final String ID = "baseline";

  /** The gate's outcome, and the entries that are clearly slower or faster. */
  List<Text> headline() {
    List<Text> texts = new ArrayList<>();
    Gate gate = changes.gate();
    if (gate != null) {
      texts.add(new GateView(gate, changes, report.metric()).sentence());
    }
    for (Verdict verdict : List.of(Verdict.SLOWER, Verdict.FASTER)) {
      String entries = withPercents(judged -> judged.verdict() == verdict);
      if (!entries.isEmpty()) {
        String word = StringUtils.capitalize(verdict.wordsFor(report.metric()));
        texts.add(
            Text.of(
                tone(verdict),
                word + " than " + changes.source().afterThan() + ": " + entries + "."));
      }
    }
    drifted().ifPresent(texts::add);
    if (texts.isEmpty() && any(Verdict.UNCLEAR)) {
      texts.add(Text.of(Tone.PLAIN, unchanged()));
    }
    if (gate == null && !changes.notJudged().isEmpty()) {
      String entries = Words.list(changes.notJudged().stream().map(Changes.NotJudged::command));
      texts.add(Text.of(Tone.WARNING, "Cannot be judged against " + name() + ": " + entries + "."));
    }
    return texts.stream().map(text -> text.linkedTo(ID)).toList();
  }

  /** Within one race, the interval also tells how small any change must be. */
  private String unchanged() {
    String none = "No entry has clearly changed since " + name();
    if (kind() == Baseline.Kind.FILE) {
      return none + ".";
    }
    String bounds =
        Words.list(
            changes.judged().stream()
                .map(
                    one ->
                        one.name()
                            + " "
                            + (Question.isNegligible(one.ratio())
                                ? "is within 1%"
                                : "lies at " + interval(one))));
    return none + ": " + bounds + ".";
  }

  /** Of the entries whose runs differ, but by no more than the machine's speed did. */
  private Optional<Text> drifted() {
    Predicate<Judged> drifted = judged -> judged.ratio().doubt() == Ratio.Doubt.DRIFT;
    String drifts =
        Words.list(
            changes.judged().stream()
                .filter(drifted)
                .flatMap(judged -> Stream.ofNullable(judged.ratio().drift()))
                .map(Drift::text));
    String sentence =
        "The machine moved between the races, by %s. That may be all the change of %s.";
    return drifts.isEmpty()
        ? Optional.empty()
        : Optional.of(Text.of(Tone.WARNING, sentence.formatted(drifts, withPercents(drifted))));
  }

  private String withPercents(Predicate<Judged> which) {
    return Words.list(
        changes.judged().stream()
            .filter(which)
            .map(one -> one.name() + " (" + Words.percent(one.ratio().value()) + ")"));
  }

  /** What else could explain a change. A different build is expected, and gets no remark. */
  List<Text> doubts() {
    Conditions now = report.results().conditions();
    Changes.Source source = changes.source();
    List<String> doubts = new ArrayList<>();
    String machine = now.machine().differencesFrom(source.machine());
    if (!machine.isEmpty()) {
      doubts.add("the baseline's machine differs, which may explain a change. " + machine);
    }
    if (source.output() != null && source.output() != now.output()) {
      doubts.add(
          "the baseline was timed with --output %s, which may explain a change."
              .formatted(source.output().name().toLowerCase(Locale.ROOT)));
    }
    if (kind() == Baseline.Kind.FILE
        && report.metric() != Metric.MEMORY
        && changes.judged().stream()
            .anyMatch(one -> one.ratio().drift() == null && one.ratio().interval() != null)) {
      doubts.add(
          "a race of an earlier release did not measure the machine's own speed, so the change is"
              + " judged by the runs alone, and may be drift.");
    }
    return doubts.stream().map(words -> Text.doubt(words, "")).toList();
  }

  Section section() {
    Metric metric = report.metric();
    String title =
        (metric == Metric.WALL ? "Against" : StringUtils.capitalize(metric.noun()) + " against")
            + (kind() == Baseline.Kind.FILE ? " the baseline" : " " + name())
            + (any(Verdict.REFERENCE) || isRelative() ? ", relative to " + report.reference() : "");
    List<String> lines = races();
    lines.addAll(references());
    lines.addAll(revision());
    String absent =
        kind() == Baseline.Kind.FILE ? "Not in the baseline: " : "New since " + name() + ": ";
    changes.added().forEach(name -> lines.add(absent + name));
    changes.notRun().forEach(one -> lines.add("In the baseline, but not run: " + one.name()));
    List<Text> texts =
        new ArrayList<>(lines.stream().map(line -> Text.of(Tone.PLAIN, line)).toList());
    for (Changes.NotJudged one : changes.notJudged()) {
      String words =
          "%s cannot be judged. Its baseline, %s: %s"
              .formatted(one.command(), name(), one.status());
      texts.add(Text.of(Tone.WARNING, words).above(one.diagnosis()));
    }
    return new Section(
        ID, "Baseline", title, List.of(), changes.changes().isEmpty() ? null : table(), texts);
  }

  /** Which commit the revision is. */
  private List<String> revision() {
    return report.results().races().get(0).revisions().stream()
        .filter(any -> kind() == Baseline.Kind.REVISION && !changes.changes().isEmpty())
        .limit(1)
        .map(
            at ->
                "Both sides took turns in this race. The old one is %s: %s"
                    .formatted(at.commit().label(), at.subject()))
        .toList();
  }

  /** Which of the baseline's races each entry was compared with. */
  private List<String> races() {
    Map<Integer, List<Change>> byRace =
        changes.changes().stream()
            .filter(change -> change.basis().race() > 0)
            .collect(groupingBy(change -> change.basis().race(), LinkedHashMap::new, toList()));
    List<String> lines = new ArrayList<>();
    byRace.forEach(
        (race, own) -> {
          String date = own.get(0).basis().date();
          String drifts =
              Words.list(
                  own.stream()
                      .flatMap(
                          one ->
                              Stream.ofNullable(
                                  one instanceof Judged it ? it.ratio().drift() : null))
                      .map(Drift::text));
          lines.add(
              "Compared with race %s in %s".formatted(race, name())
                  + (date.isEmpty() ? "" : ", of " + Facts.date(date))
                  + (byRace.size() == 1 ? "" : ": " + Words.list(own.stream().map(Change::name)))
                  + (drifts.isEmpty() ? "." : ". Since then the machine moved by " + drifts + "."));
        });
    return lines;
  }

  /** A relative change is as much the reference's as the entry's. */
  private List<String> references() {
    List<String> lines = new ArrayList<>();
    for (Change change : changes.changes()) {
      if (change.verdict() == Verdict.REFERENCE && isRelative()) {
        lines.add(
            "The reference, %s, moved by %s, and each change is what remains after that."
                .formatted(change.name(), Words.percent(change.basis().own().quotient())));
      }
    }
    if (any(Verdict.NO_REFERENCE) && report.references().stream().anyMatch(this::wasTimed)) {
      lines.add(
          "The baseline has no times for the reference, %s. Once this race is saved without a gate, the next can use it."
              .formatted(report.reference()));
    }
    return lines;
  }

  private boolean wasTimed(String entry) {
    return report.results().timed().stream().anyMatch(timed -> timed.entry().name().equals(entry));
  }

  private boolean isRelative() {
    return kind() == Baseline.Kind.FILE
        && changes.judged().stream()
            .anyMatch(one -> !one.basis().own().equals(one.basis().divided()));
  }

  private Table table() {
    List<Change> rows = changes.changes();
    Metric metric = report.metric();
    Function<Change, Object> own =
        row -> isRelative() ? Words.percent(row.basis().own().quotient()) : "";
    return Table.of(
        List.of(
            Column.of(WORDS, "name", 0, rows, Change::name),
            Column.of(RIGHT, "before", 0, rows, row -> metric.figure(row.basis().own().before())),
            Column.of(RIGHT, "now", 0, rows, row -> metric.figure(row.basis().own().now())),
            Column.of(RIGHT, "by itself", 0, rows, own),
            Column.of(RIGHT, "change", 0, rows, ChangesView::percent),
            Column.of(LEFT, "95% CI", 1, rows, ChangesView::interval),
            Column.of(WORDS, "verdict", 0, rows, this::verdict)));
  }

  private static String percent(Change change) {
    return change instanceof Judged judged ? Words.percent(judged.ratio().value()) : "";
  }

  private static String interval(Change change) {
    Ratio.Interval interval = change instanceof Judged judged ? judged.ratio().interval() : null;
    return interval == null ? "" : interval.percents();
  }

  private Cell verdict(Change change) {
    String words = change.verdict().wordsFor(report.metric());
    if (change instanceof Judged judged && judged.ratio().interval() != null) {
      Gate gate = changes.gate();
      words = judged.ratio().clear() ? words : judged.ratio().doubt().words;
      words += gate == null ? "" : GateView.remark(judged.ratio(), gate);
    }
    words += stalls(change).map(stalls -> "; " + stalls).orElse("");
    String before = change.basis().settings();
    return new Cell(
        words + (before.isEmpty() ? "" : " (before: " + before + ")"), tone(change.verdict()));
  }

  private Optional<Stalls> stalls(Change change) {
    return report.results().timed().stream()
        .filter(timed -> timed.entry().name().equals(change.name()))
        .findAny()
        .flatMap(timed -> Stalls.of(timed, report.metric()));
  }

  private boolean any(Verdict verdict) {
    return changes.changes().stream().anyMatch(change -> change.verdict() == verdict);
  }

  private String name() {
    return changes.source().name().isEmpty() ? "the baseline" : changes.source().name();
  }

  private Baseline.Kind kind() {
    return changes.source().kind();
  }

  private static Tone tone(Verdict verdict) {
    return switch (verdict) {
      case SLOWER -> Tone.BAD;
      case FASTER -> Tone.GOOD;
      default -> Tone.PLAIN;
    };
  }
}
