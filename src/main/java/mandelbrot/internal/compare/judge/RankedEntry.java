package mandelbrot.internal.compare.judge;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Figure;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.TimedEntry;
import mandelbrot.internal.process.Usage;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A timed entry's place among those of its size, and the figures that every table shows.
 *
 * @param reference the entry of that size that ratios are against; null if that is the fastest
 * @param ratio null for the entry that ratios are against
 */
public record RankedEntry(
    int rank, TimedEntry timed, @Nullable TimedEntry reference, @Nullable Ratio ratio) {
  /** Entries of one size, fastest first. */
  static List<RankedEntry> rank(List<TimedEntry> entries, @Nullable TimedEntry reference) {
    List<TimedEntry> sorted =
        entries.stream().sorted(comparingDouble(t -> t.times().median())).toList();
    TimedEntry unit = reference == null ? sorted.get(0) : reference;
    List<RankedEntry> ranking = new ArrayList<>();
    for (TimedEntry timed : sorted) {
      Ratio ratio = timed.equals(unit) ? null : Ratio.paired(timed.times(), unit.times());
      ranking.add(new RankedEntry(ranking.size() + 1, timed, reference, ratio));
    }
    return ranking;
  }

  public Entry entry() {
    return timed.entry();
  }

  public double median() {
    return timed.times().median();
  }

  /** Null for a single run. */
  public @Nullable Double standardDeviation() {
    return timed.runs().size() < 2 ? null : timed.times().statistics().getStandardDeviation();
  }

  public double megapixelsPerSecond() {
    return (double) entry().size() * entry().size() / 1e6 / median();
  }

  /** What each run used; null unless that is known for all of them. */
  public @Nullable List<Usage.Resources> resources() {
    List<Usage.Resources> known =
        timed.runs().stream().map(Usage::resources).filter(Objects::nonNull).toList();
    return known.size() == timed.runs().size() ? known : null;
  }

  /** The mean over the runs, as hyperfine gives processor times. */
  public @Nullable Double mean(ToDoubleFunction<Usage.Resources> resource) {
    List<Usage.Resources> all = resources();
    return all == null ? null : StatUtils.mean(all.stream().mapToDouble(resource).toArray());
  }

  /** The highest of the runs. */
  public @Nullable Long peakRssBytes() {
    List<Usage.Resources> all = resources();
    return all == null
        ? null
        : all.stream().mapToLong(Usage.Resources::peakRssBytes).max().orElseThrow();
  }

  /** The standard deviation as a share of the median; empty for a single run. */
  public String spreadText(String plusMinus) {
    Double deviation = standardDeviation();
    return deviation == null
        ? ""
        : String.format(Locale.ROOT, "%s%.1f%%", plusMinus, 100 * deviation / median());
  }

  public String cpuText() {
    Double seconds = mean(used -> used.userSeconds() + used.systemSeconds());
    return seconds == null ? "-" : Figure.seconds(seconds).toString();
  }

  public String peakRssText() {
    Long bytes = peakRssBytes();
    return bytes == null ? "-" : Figure.bytes(bytes).toString();
  }

  /** What ratios are against. */
  public String unit() {
    return reference == null ? "fastest" : "reference";
  }

  public String ratioText() {
    if (ratio == null) {
      return unit();
    }
    String value = Figure.of(ratio.value()) + "x";
    Ratio.Interval interval = ratio.interval();
    if (interval == null) {
      return value + " (no interval)";
    }
    return ratio.isClear()
        ? value + " (" + Figure.of(interval.low()) + " to " + Figure.of(interval.high()) + ")"
        : "no clear difference";
  }
}
