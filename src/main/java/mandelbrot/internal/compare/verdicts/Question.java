package mandelbrot.internal.compare.verdicts;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a race is run to find out.
 *
 * @param limit the gate's percentage; null to ask whether there is any difference
 */
public record Question(String entry, Ratio ratio, @Nullable Double limit) {
  /** A difference that is surely smaller than this is as good as none. */
  private static final double NEGLIGIBLE = 1.01;

  /**
   * Each change since the baseline or along a range; without those, each rival against its base.
   */
  public static List<Question> in(Report report) {
    List<Question> questions = new ArrayList<>();
    Changes changes = report.changes();
    if (changes == null) {
      for (Ranking ranking : report.rankings()) {
        ranking.rows().stream()
            .filter(row -> !row.equals(ranking.base()))
            .forEach(
                row ->
                    questions.add(
                        new Question(
                            row.entry().name(), ranking.ratio(row, ranking.base()), null)));
      }
      return questions;
    }
    Double limit = changes.gate() == null ? null : changes.gate().percent();
    changes.judged().forEach(one -> questions.add(new Question(one.name(), one.ratio(), limit)));
    for (Progress progress : Progress.alongRange(report)) {
      progress.points().stream()
          .flatMap(point -> Stream.ofNullable(point.change()))
          .forEach(step -> questions.add(new Question(progress.name(), step, null)));
    }
    return questions;
  }

  public boolean isSettled() {
    if (limit != null) {
      return Gate.Outcome.of(ratio, limit) != Gate.Outcome.UNDECIDED;
    }
    return ratio.clear() || isNegligible(ratio);
  }

  /** Whether the whole interval lies within 1%. */
  public static boolean isNegligible(Ratio ratio) {
    Ratio.Interval interval = ratio.interval();
    return interval != null && interval.high() <= NEGLIGIBLE && interval.low() >= 1 / NEGLIGIBLE;
  }

  /** For a progress bar: "-1.2% to +3.4%". */
  public String interval() {
    return ratio.interval() == null ? "" : ratio.interval().percents();
  }
}
