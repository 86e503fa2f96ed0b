package mandelbrot.internal.compare.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.RankedEntry;
import mandelbrot.internal.compare.judge.Report;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;

/** What a comparison has found, in the few sentences with which a page begins. */
public final class Answer {
  private Answer() {}

  /** The gate, the winner at the largest size, each sweep's effect, and whether anything failed. */
  public static List<String> of(Report report) {
    List<String> sentences = new ArrayList<>();
    Stream.ofNullable(report.changes()).forEach(changes -> sentences.addAll(changes.gate()));
    if (!report.rankings().isEmpty()) {
      sentences.add(winner(report, report.rankings().get(report.rankings().size() - 1)));
    }
    SweepView.of(report).forEach(view -> view.sentence().ifPresent(sentences::add));
    int failed = report.results().failures().size();
    if (failed > 0) {
      sentences.add(failed + (failed == 1 ? " entry was" : " entries were") + " not timed.");
    }
    return sentences;
  }

  private static String winner(Report report, List<RankedEntry> shown) {
    Metric metric = report.metric();
    // Against the best, even if the table is against a reference.
    List<RankedEntry> ranking =
        RankedEntry.rank(shown.stream().map(RankedEntry::timed).toList(), null, metric);
    Function<RankedEntry, String> name =
        row -> report.results().sweep().nameAmongRivals(row.entry());
    RankedEntry best = ranking.get(0);
    String start = "At " + Remarks.place(best.entry()) + ", " + name.apply(best);
    String figure = report.medianText(best);
    if (ranking.size() == 1) {
      return start
          + " takes "
          + figure
          + (metric == Metric.WALL ? "." : " of " + metric.noun() + ".");
    }
    RankedEntry second = ranking.get(1);
    Ratio ratio = requireNonNull(second.ratio());
    return start
        + (metric == Metric.WALL
            ? " is the fastest, at "
            : " takes the least " + metric.noun() + ", ")
        + figure
        + (second.clear()
            ? ". The next, "
                + name.apply(second)
                + ", takes "
                + Figure.of(ratio.value())
                + " times as "
                + (metric == Metric.WALL ? "long." : "much.")
            : ", but these runs show no clear difference from " + name.apply(second) + ".");
  }
}
