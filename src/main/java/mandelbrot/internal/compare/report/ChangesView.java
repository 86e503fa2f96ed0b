package mandelbrot.internal.compare.report;

import static java.util.Objects.requireNonNullElse;
import static mandelbrot.internal.compare.report.Table.Kind.LEFT;
import static mandelbrot.internal.compare.report.Table.Kind.RIGHT;
import static mandelbrot.internal.compare.report.Table.Kind.WORDS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import mandelbrot.internal.compare.report.Page.Section;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.report.Page.Tone;
import mandelbrot.internal.compare.report.Table.Cell;
import mandelbrot.internal.compare.report.Table.Column;
import mandelbrot.internal.compare.results.Changes;
import mandelbrot.internal.compare.results.Changes.Basis;
import mandelbrot.internal.compare.results.Changes.Change;
import mandelbrot.internal.compare.results.Changes.Verdict;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.Report;
import mandelbrot.internal.compare.results.Results;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What has changed since the baseline, in sentences and a table. */
record ChangesView(Changes changes, Report report) {
  private static final String ID = "baseline";

  /** The gate's outcome, and the entries that are clearly slower or faster. */
  List<Text> headline() {
    List<Text> texts = new ArrayList<>();
    if (!changes.gateFailures().isEmpty()) {
      texts.add(
          Text.of(Tone.BAD, "The gate failed: " + String.join("; ", changes.gateFailures()) + "."));
    }
    for (Verdict verdict : List.of(Verdict.SLOWER, Verdict.FASTER)) {
      String entries =
          Page.list(with(verdict).map(one -> one.command() + " (" + percent(one.change()) + ")"));
      if (!entries.isEmpty()) {
        String word = StringUtils.capitalize(report.metric().word(verdict.words));
        texts.add(Text.of(tone(verdict), word + " than in " + file() + ": " + entries + "."));
      }
    }
    if (changes.failIfSlower() != null && changes.gateFailures().isEmpty()) {
      texts.add(
          Text.of(
              Tone.GOOD,
              "The gate passed: no timed entry is clearly more than %s%% %s."
                  .formatted(changes.failIfSlower(), report.metric().word("slower"))));
    }
    if (texts.isEmpty() && with(Verdict.UNCLEAR).findAny().isPresent()) {
      texts.add(Text.of(Tone.PLAIN, "No entry has clearly changed since " + file() + "."));
    }
    return texts.stream().map(text -> text.linkedTo(ID)).toList();
  }

  /** What else could explain a change. A different build is expected, and gets no remark. */
  List<Text> doubts() {
    Results now = report.results();
    List<Text> doubts = new ArrayList<>();
    String machine = now.machine().differencesFrom(changes.machine());
    if (!machine.isEmpty()) {
      doubts.add(
          Text.doubt("the baseline's machine differs, which may explain a change. " + machine, ""));
    }
    if (changes.output() != null && changes.output() != now.output()) {
      doubts.add(
          Text.doubt(
              "the baseline was timed with --output %s, which may explain a change."
                  .formatted(changes.output().name().toLowerCase(Locale.ROOT)),
              ""));
    }
    if (report.references().isEmpty()
        && report.metric() != Metric.MEMORY
        && with(Verdict.SLOWER).findAny().isPresent()) {
      doubts.add(
          Text.doubt(
              "without a reference, a busier machine also shows as slower.",
              "To cancel that, give --reference an entry that has not changed."));
    }
    return doubts;
  }

  Section section() {
    Metric metric = report.metric();
    String reference = report.reference();
    String title =
        (metric == Metric.WALL ? "Against" : StringUtils.capitalize(metric.noun()) + " against")
            + " the baseline"
            + (reference == null ? "" : ", relative to " + reference);
    List<String> lines = races();
    changes.added().forEach(name -> lines.add("Not in the baseline: " + name));
    changes.notRun().forEach(name -> lines.add("In the baseline, but not run: " + name));
    return new Section(
        ID,
        "Baseline",
        title,
        List.of(),
        changes.changes().isEmpty() ? null : table(),
        lines.stream().map(line -> Text.of(Tone.PLAIN, line)).toList());
  }

  /** Which of the baseline's races each entry was compared with. */
  private List<String> races() {
    Map<String, List<String>> entries = new LinkedHashMap<>();
    for (Change change : changes.changes()) {
      Basis basis = change.basis();
      if (basis != null) {
        String date = basis.date() == null ? "" : ", of " + Facts.date(basis.date());
        String race = "Compared with race " + basis.race() + " in " + file() + date;
        entries.computeIfAbsent(race, none -> new ArrayList<>()).add(change.command());
      }
    }
    List<String> lines = new ArrayList<>();
    entries.forEach(
        (race, names) ->
            lines.add(race + (entries.size() == 1 ? "" : ": " + Page.list(names.stream())) + "."));
    return lines;
  }

  private Table table() {
    List<Change> rows = changes.changes();
    return Table.of(
        List.of(
            Column.of(WORDS, "name", 0, rows, Change::command),
            Column.of(RIGHT, "before", 0, rows, this::before),
            Column.of(RIGHT, "now", 0, rows, this::now),
            Column.of(RIGHT, "change", 0, rows, row -> percent(row.change())),
            Column.of(LEFT, "95% CI", 1, rows, ChangesView::interval),
            Column.of(WORDS, "verdict", 0, rows, this::verdict)));
  }

  /** Release 1.2 and before saved only a median, from which the change does not follow exactly. */
  private Object before(Change change) {
    return change.basis() == null
        ? report
            .metric()
            .figure(requireNonNullElse(change.baselineValue(), change.baselineMedian()))
        : figure(change, change.basis().before());
  }

  private String now(Change change) {
    return change.basis() == null ? "" : figure(change, change.basis().now());
  }

  private static String interval(Change change) {
    return change.changeLow() == null
        ? ""
        : percent(change.changeLow()) + " to " + percent(change.changeHigh());
  }

  /** One of the two figures whose quotient is the change. */
  private String figure(Change change, double value) {
    return change.change() != null && !report.references().isEmpty()
        ? Figure.of(value) + "x"
        : report.metric().figure(value).toString();
  }

  private Cell verdict(Change change) {
    String words =
        change.verdict() == Verdict.UNCLEAR
            ? Ratio.doubt(change.basis() != null && change.basis().fewRuns())
            : report.metric().word(change.verdict().words);
    String before = requireNonNullElse(change.settingsBefore(), "");
    return new Cell(
        words
            + (change.regression() ? ": regression" : "")
            + (before.isEmpty() ? "" : " (before: " + before + ")"),
        tone(change.verdict()));
  }

  private Stream<Change> with(Verdict verdict) {
    return changes.changes().stream().filter(change -> change.verdict() == verdict);
  }

  private String file() {
    return requireNonNullElse(changes.file(), "the baseline");
  }

  /** A ratio as a signed change: 1.25 is "+25.0%". */
  private static String percent(@Nullable Double ratio) {
    return ratio == null ? "" : String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1));
  }

  private static Tone tone(Verdict verdict) {
    return switch (verdict) {
      case SLOWER -> Tone.BAD;
      case FASTER -> Tone.GOOD;
      case UNCLEAR, ONE_RUN, REFERENCE, NO_REFERENCE -> Tone.PLAIN;
    };
  }
}
