package mandelbrot.internal.compare.report;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.compare.report.Page.Text;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.verdicts.Changes;
import mandelbrot.internal.compare.verdicts.Gate;
import mandelbrot.internal.compare.verdicts.Ratio;
import mandelbrot.internal.text.Tone;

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
                      .formatted(changes.past() ? "was" : "is", gate.percent(), metric.worse()));
    };
  }

  /** Those whose estimate is within the limit. The others are among the failures. */
  private List<String> undecided() {
    return changes.judged().stream()
        .filter(one -> one.ratio().interval() != null)
        .filter(one -> Gate.Outcome.of(one.ratio(), gate.percent()) == Gate.Outcome.UNDECIDED)
        .filter(one -> !Gate.exceeds(one.ratio().value(), gate.percent()))
        .map(one -> Gate.atWorst(one, metric))
        .toList();
  }
}
