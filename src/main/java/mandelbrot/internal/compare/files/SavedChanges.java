package mandelbrot.internal.compare.files;

import static java.util.Objects.requireNonNullElse;
import static mandelbrot.internal.compare.files.Json.orEmpty;

import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mandelbrot.internal.compare.results.Conditions.Output;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Row.Timed;
import mandelbrot.internal.compare.verdicts.Baseline;
import mandelbrot.internal.compare.verdicts.Change;
import mandelbrot.internal.compare.verdicts.Change.Figures;
import mandelbrot.internal.compare.verdicts.Change.Judged;
import mandelbrot.internal.compare.verdicts.Change.Unjudged;
import mandelbrot.internal.compare.verdicts.Change.Verdict;
import mandelbrot.internal.compare.verdicts.Changes;
import mandelbrot.internal.compare.verdicts.Drift;
import mandelbrot.internal.compare.verdicts.Gate;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.compare.verdicts.Ratio.Doubt;
import mandelbrot.internal.compare.verdicts.Report;
import mandelbrot.internal.machine.Machine;
import org.jspecify.annotations.Nullable;

/** The block {@code baseline} of a saved report, which is the saved form of {@link Changes}. */
record SavedChanges(
    @Nullable String file,
    @Nullable String revision,
    @Nullable String entry,
    Machine machine,
    @Nullable Output output,
    @Nullable Double failIfSlower,
    Gate.@Nullable Outcome gate,
    List<String> gateFailures,
    List<SavedChange> changes,
    @SerializedName("new") List<String> added,
    List<String> notRun,
    @Nullable List<SavedNotRun> notRunEntries,
    @Nullable List<Changes.NotJudged> notJudged) {

  record SavedNotRun(Entry entry, double baselineMedian) {}

  record SavedBasis(
      int race,
      @Nullable String date,
      double before,
      double now,
      boolean fewRuns,
      @Nullable Figures own,
      @Nullable Drift drift) {}

  record SavedChange(
      String command,
      @Nullable String settingsBefore,
      @Nullable Double change,
      @Nullable Double changeLow,
      @Nullable Double changeHigh,
      double baselineMedian,
      @Nullable Double baselineValue,
      Verdict verdict,
      boolean regression,
      Gate.@Nullable Outcome gate,
      @Nullable SavedBasis basis) {

    static SavedChange of(Change change, @Nullable Gate gate) {
      Change.Basis basis = change.basis();
      Ratio ratio = change instanceof Judged judged ? judged.ratio() : null;
      Ratio.Interval interval = ratio == null ? null : ratio.interval();
      return new SavedChange(
          change.name(),
          basis.settings(),
          ratio == null ? null : ratio.value(),
          interval == null ? null : interval.low(),
          interval == null ? null : interval.high(),
          basis.median(),
          basis.medianOfMetric(),
          change.verdict(),
          gate != null
              && ratio != null
              && ratio.clear()
              && Gate.exceeds(ratio.value(), gate.percent()),
          gate == null || ratio == null ? null : Gate.Outcome.of(ratio, gate.percent()),
          new SavedBasis(
              basis.race(),
              basis.date().isEmpty() ? null : basis.date(),
              basis.divided().before(),
              basis.divided().now(),
              ratio != null && ratio.doubt() == Doubt.FEW_RUNS,
              basis.own(),
              ratio == null ? null : ratio.drift()));
    }

    private Change change(Timed now, Report report) {
      double before = requireNonNullElse(baselineValue, baselineMedian);
      // Where a file lacks the entry's own figures, the medians stand in.
      Figures medians = new Figures(before, report.metric().statistics(now).getPercentile(50));
      Figures divided = basis == null ? medians : new Figures(basis.before, basis.now);
      Figures own = change == null || report.references().isEmpty() ? divided : medians;
      Change.Basis known =
          new Change.Basis(
              basis == null ? 0 : basis.race,
              basis == null ? "" : requireNonNullElse(basis.date, ""),
              requireNonNullElse(settingsBefore, ""),
              baselineMedian,
              before,
              basis == null ? own : requireNonNullElse(basis.own, own),
              divided);
      return change == null
          ? new Unjudged(command, known, verdict)
          : new Judged(command, known, ratio(change));
    }

    private Ratio ratio(double value) {
      Drift drift = basis == null ? null : basis.drift;
      if (changeLow == null || changeHigh == null) {
        return new Ratio(value, null, Doubt.FEW_RUNS, drift);
      }
      Doubt doubt = basis != null && basis.fewRuns ? Doubt.FEW_RUNS : Doubt.CHANCE;
      if (verdict != Verdict.UNCLEAR) {
        doubt = Doubt.NONE;
      } else if (drift != null
          && (changeLow * drift.allowance() > 1 || changeHigh / drift.allowance() < 1)) {
        doubt = Doubt.DRIFT;
      }
      return new Ratio(value, new Ratio.Interval(changeLow, changeHigh), doubt, drift);
    }
  }

  static SavedChanges of(Changes changes) {
    Gate gate = changes.gate();
    List<SavedNotRun> known = new ArrayList<>();
    for (Changes.NotRun one : changes.notRun()) {
      if (one.entry() != null && one.median() != null) {
        known.add(new SavedNotRun(one.entry(), one.median()));
      }
    }
    Changes.Source source = changes.source();
    return new SavedChanges(
        source.kind() == Baseline.Kind.FILE && !source.name().isEmpty() ? source.name() : null,
        source.kind() == Baseline.Kind.REVISION ? source.name() : null,
        source.kind() == Baseline.Kind.ENTRY ? source.name() : null,
        changes.source().machine(),
        changes.source().output(),
        gate == null ? null : gate.percent(),
        gate == null ? null : gate.outcome(),
        changes.gateFailures(),
        changes.changes().stream().map(change -> SavedChange.of(change, gate)).toList(),
        changes.added(),
        changes.notRun().stream().map(Changes.NotRun::name).toList(),
        known,
        changes.notJudged());
  }

  private Changes.Source source() {
    if (revision != null) {
      return new Changes.Source(Baseline.Kind.REVISION, revision, machine, output);
    }
    return entry != null
        ? new Changes.Source(Baseline.Kind.ENTRY, entry, machine, output)
        : new Changes.Source(Baseline.Kind.FILE, requireNonNullElse(file, ""), machine, output);
  }

  /** As they were found for that report. */
  Changes changes(Report report) {
    Map<String, Timed> rows = new HashMap<>();
    report.results().timed().forEach(timed -> rows.put(timed.entry().name(), timed));
    List<Change> read = new ArrayList<>();
    for (SavedChange one : changes) {
      Timed now = rows.get(one.command);
      if (now != null) {
        read.add(one.change(now, report));
      }
    }
    Map<String, Changes.NotRun> absent = new LinkedHashMap<>();
    notRun.forEach(name -> absent.put(name, new Changes.NotRun(name, null, null)));
    for (SavedNotRun one : orEmpty(notRunEntries)) {
      String name = one.entry.name();
      absent.put(name, new Changes.NotRun(name, one.entry, one.baselineMedian));
    }
    Gate.Outcome outcome =
        requireNonNullElse(
            gate, gateFailures.isEmpty() ? Gate.Outcome.PASSED : Gate.Outcome.FAILED);
    return new Changes(
        source(),
        read,
        added,
        List.copyOf(absent.values()),
        orEmpty(notJudged),
        failIfSlower == null ? null : new Gate(failIfSlower, outcome, gateFailures),
        /* past= */ true);
  }
}
