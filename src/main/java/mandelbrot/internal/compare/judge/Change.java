package mandelbrot.internal.compare.judge;

import java.util.StringJoiner;
import mandelbrot.internal.compare.results.Dimension;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.TimedEntry;
import org.jspecify.annotations.Nullable;

/**
 * An entry against its match in the baseline.
 *
 * @param medianBefore the median wall time in the baseline
 * @param valueBefore the median of the metric in the baseline
 * @param settingsBefore the baseline entry's settings, in words, where they differ from the current
 *     entry's; else empty
 * @param ratio null for the reference itself, and where the reference has no times
 */
public record Change(
    TimedEntry now,
    double medianBefore,
    double valueBefore,
    String settingsBefore,
    @Nullable Ratio ratio,
    Verdict verdict) {
  Change(TimedEntry now, TimedEntry before, Metric metric, @Nullable Ratio ratio, Verdict verdict) {
    this(
        now,
        before.times().median(),
        metric.of(before).median(),
        otherSettings(before.entry(), now.entry()),
        ratio,
        verdict);
  }

  /** What a change amounts to. */
  public enum Verdict {
    SLOWER("slower"),
    REGRESSION("slower"),
    FASTER("faster"),
    UNCLEAR("no clear difference"),
    ONE_RUN("one run gives no interval"),
    REFERENCE("reference"),
    NO_REFERENCE("the reference was not timed");

    public final String words;

    Verdict(String words) {
      this.words = words;
    }

    /** A regression is a clear slowdown that exceeds the percentage of --fail-if-slower. */
    static Verdict of(Ratio ratio, @Nullable Double percent) {
      if (!ratio.isClear()) {
        return ratio.interval() == null ? ONE_RUN : UNCLEAR;
      }
      if (percent != null && ratio.value() > 1 + percent / 100) {
        return REGRESSION;
      }
      return ratio.value() > 1 ? SLOWER : FASTER;
    }
  }

  public String name() {
    return now.entry().name();
  }

  public String sizeText() {
    return ratio == null ? "-" : Figure.change(ratio.value());
  }

  public String intervalText() {
    Ratio.Interval interval = ratio == null ? null : ratio.interval();
    return interval == null
        ? "-"
        : Figure.change(interval.low()) + " to " + Figure.change(interval.high());
  }

  public String verdictText() {
    return verdict.words
        + (verdict == Verdict.REGRESSION ? ": regression" : "")
        + (settingsBefore.isEmpty() ? "" : " (before: " + settingsBefore + ")");
  }

  private static String otherSettings(Entry former, Entry now) {
    StringJoiner text = new StringJoiner(", ");
    for (Dimension dimension : Dimension.values()) {
      String value = former.key().get(dimension);
      if (dimension != Dimension.FLAGS
          && value != null
          && !value.equals(now.key().get(dimension))) {
        text.add(dimension.label(value));
      }
    }
    if (former.key().get(Dimension.CORES) == null && now.key().get(Dimension.CORES) != null) {
      text.add("all cores");
    }
    String flags = former.key().jvmFlags();
    if (!flags.equals(now.key().jvmFlags())) {
      text.add(flags.isEmpty() ? "no JVM flags" : flags);
    }
    return text.toString();
  }

  public String sentence(Metric metric) {
    return name() + ": " + (ratio == null ? "" : sizeText() + ", ") + metric.word(verdictText());
  }
}
