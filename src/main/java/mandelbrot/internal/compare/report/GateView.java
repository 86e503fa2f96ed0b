package mandelbrot.internal.compare.report;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.report.Page.Tone;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.verdicts.Change.Judged;
import mandelbrot.internal.compare.verdicts.Changes;
import mandelbrot.internal.compare.verdicts.Gate;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.text.Words;

/** A gate's outcome in words. */
record GateView(Gate gate, Changes changes, Metric metric) {
  /** What a row of the table adds to its verdict. */
  static String remark(Ratio ratio, Gate gate) {
    return switch (Gate.Outcome.of(ratio, gate.percent())) {
      case PASSED -> "";
      case UNDECIDED -> "; gate undecided";
      case FAILED -> ": regression";
    };
  }

  Text sentence() {
    String start = changes.past() ? "When these results were saved, the gate " : "The gate ";
    List<String> reasons = new ArrayList<>(gate.failures());
    reasons.addAll(undecided());
    String why = String.join("; ", reasons) + ".";
    return switch (gate.outcome()) {
      case FAILED -> Text.of(Tone.BAD, start + "failed: " + why);
      case UNDECIDED ->
          Text.of(
              gate.failures().isEmpty() ? Tone.WARNING : Tone.BAD,
              start + (changes.past() ? "was" : "is") + " undecided: " + why);
      case PASSED ->
          Text.of(
              Tone.GOOD,
              start
                  + "passed: no entry that it judged %s more than %s%% %s."
                      .formatted(
                          changes.past() ? "was" : "is", gate.percent(), metric.word("slower")));
    };
  }

  private List<String> undecided() {
    List<String> entries = new ArrayList<>();
    for (Judged judged : changes.judged()) {
      Ratio.Interval interval = judged.ratio().interval();
      if (interval != null
          && Gate.Outcome.of(judged.ratio(), gate.percent()) == Gate.Outcome.UNDECIDED) {
        entries.add(
            "%s could be up to %s %s"
                .formatted(
                    judged.name(),
                    Words.percent(interval.high()).substring(1),
                    metric.word("slower")));
      }
    }
    return entries;
  }
}
