package mandelbrot.internal.report;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import mandelbrot.internal.process.Usage;
import mandelbrot.internal.timing.Entry;
import mandelbrot.internal.timing.Ratio;
import mandelbrot.internal.timing.Timed;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A timed entry's place among those of its size, and the figures that every table shows.
 *
 * @param reference the entry of that size that ratios are against; null if that is the fastest
 * @param ratio null for the entry that ratios are against
 */
record Standing(int rank, Timed timed, @Nullable Timed reference, @Nullable Ratio ratio) {
  /** Entries of one size, fastest first. */
  static List<Standing> rank(List<Timed> entries, @Nullable Timed reference) {
    List<Timed> sorted = entries.stream().sorted(comparingDouble(t -> t.times().median())).toList();
    Timed unit = reference == null ? sorted.get(0) : reference;
    List<Standing> ranking = new ArrayList<>();
    for (Timed timed : sorted) {
      Ratio ratio = timed.equals(unit) ? null : Ratio.paired(timed.times(), unit.times());
      ranking.add(new Standing(ranking.size() + 1, timed, reference, ratio));
    }
    return ranking;
  }

  Entry entry() {
    return timed.entry();
  }

  double median() {
    return timed.times().median();
  }

  /** Null for a single run. */
  @Nullable Double standardDeviation() {
    return timed.runs().size() < 2 ? null : timed.times().statistics().getStandardDeviation();
  }

  double megapixelsPerSecond() {
    return (double) entry().size() * entry().size() / 1e6 / median();
  }

  /** What each run used; null unless that is known for all of them. */
  @Nullable List<Usage.Resources> resources() {
    List<Usage.Resources> known =
        timed.runs().stream().map(Usage::resources).filter(Objects::nonNull).toList();
    return known.size() == timed.runs().size() ? known : null;
  }

  /** The mean over the runs, as hyperfine gives processor times. */
  @Nullable Double mean(ToDoubleFunction<Usage.Resources> resource) {
    List<Usage.Resources> all = resources();
    return all == null ? null : StatUtils.mean(all.stream().mapToDouble(resource).toArray());
  }

  /** The highest of the runs. */
  @Nullable Long peakRssBytes() {
    List<Usage.Resources> all = resources();
    return all == null
        ? null
        : all.stream().mapToLong(Usage.Resources::peakRssBytes).max().orElseThrow();
  }

  /** The standard deviation as a share of the median; empty for a single run. */
  String spreadText(String plusMinus) {
    Double deviation = standardDeviation();
    return deviation == null
        ? ""
        : String.format(Locale.ROOT, "%s%.1f%%", plusMinus, 100 * deviation / median());
  }

  String cpuText() {
    Double seconds = mean(used -> used.userSeconds() + used.systemSeconds());
    return seconds == null ? "-" : Figure.seconds(seconds).toString();
  }

  String peakRssText() {
    Long bytes = peakRssBytes();
    return bytes == null ? "-" : Figure.bytes(bytes).toString();
  }

  /** What ratios are against. */
  String unit() {
    return reference == null ? "fastest" : "reference";
  }

  String ratioText() {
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
