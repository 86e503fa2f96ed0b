package mandelbrot.internal.compare.judge;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import mandelbrot.internal.compare.judge.Change.Verdict;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Metric;
import mandelbrot.internal.compare.results.Ratio;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.TimedEntry;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What has changed since a baseline, and whether the gate, {@code --fail-if-slower}, passes.
 *
 * @param before the baseline; without its entries, if these changes were read from a file
 * @param added timed now, but not before
 * @param notRun the names of those timed before, and neither timed nor failed now
 */
public record Changes(
    Results before,
    Results now,
    @Nullable String reference,
    @Nullable Double percent,
    Metric metric,
    List<Change> matched,
    List<Entry> added,
    List<String> notRun) {

  static Changes between(Results before, Results now, List<RankedEntry> ranked, Criteria criteria) {
    String reference = criteria.reference();
    Double percent = criteria.percent();
    Metric metric = criteria.metric();
    Matches matches = new Matches(before, now.entries());
    List<Change> matched = new ArrayList<>();
    List<Entry> added = new ArrayList<>();
    for (RankedEntry row : ranked) {
      TimedEntry timed = row.timed();
      TimedEntry former = matches.timed(row.entry()).orElse(null);
      TimedEntry referenceNow = row.reference();
      TimedEntry referenceBefore =
          referenceNow == null ? null : matches.timed(referenceNow.entry()).orElse(null);
      if (former == null) {
        added.add(row.entry());
      } else if (reference == null) {
        Ratio ratio = Ratio.of(metric.of(timed), metric.of(former));
        matched.add(new Change(timed, former, metric, ratio, Verdict.of(ratio, percent)));
      } else if (referenceNow == null || referenceBefore == null) {
        matched.add(new Change(timed, former, metric, null, Verdict.NO_REFERENCE));
      } else if (timed.equals(referenceNow)) {
        matched.add(new Change(timed, former, metric, null, Verdict.REFERENCE));
      } else {
        // Dividing each run by the reference's run of the same round cancels the machine's speed.
        Ratio ratio =
            Ratio.of(
                metric.of(timed).over(metric.of(referenceNow)),
                metric.of(former).over(metric.of(referenceBefore)));
        matched.add(new Change(timed, former, metric, ratio, Verdict.of(ratio, percent)));
      }
    }
    List<TimedEntry> notRun = new ArrayList<>(before.timed());
    matches.current().forEach(entry -> matches.timed(entry).ifPresent(notRun::remove));
    return new Changes(
        before,
        now,
        reference,
        percent,
        metric,
        matched,
        added,
        notRun.stream().map(timed -> timed.entry().name()).toList());
  }

  public String heading() {
    return (metric == Metric.WALL ? "Against" : StringUtils.capitalize(metric.noun()) + " against")
        + " the baseline"
        + (reference == null ? "" : ", relative to " + reference);
  }

  /** Names the entries that only one side has. */
  public List<String> unmatched() {
    return Stream.concat(
            added.stream().map(entry -> "Not in the baseline: " + entry.name()),
            notRun.stream().map(name -> "In the baseline, but not run: " + name))
        .toList();
  }

  /** What else could explain a change. A different build is expected, and gets no warning. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    String differences = now.machine().differencesFrom(before.machine());
    if (!differences.isEmpty()) {
      warnings.add("Warning: the machine differs, which may explain a change. " + differences);
    }
    if (now.mode() == Results.Mode.WHOLE_PROCESS && before.output() != now.output()) {
      warnings.add(
          "Warning: the baseline was timed with --output "
              + before.output().name().toLowerCase(Locale.ROOT)
              + ", which may explain a change.");
    }
    if (reference == null
        && metric != Metric.MEMORY
        && (has(Verdict.REGRESSION) || has(Verdict.SLOWER))) {
      warnings.add(
          "Warning: a busier machine also shows as slower. To cancel that, give --reference an"
              + " entry that has not changed.");
    }
    return warnings;
  }

  /** Why {@code --fail-if-slower} fails; empty if it passes or was not asked for. */
  public List<String> gateFailures() {
    if (percent == null) {
      return List.of();
    }
    List<String> failures = new ArrayList<>();
    if (matched.stream().allMatch(change -> change.verdict() == Verdict.REFERENCE)) {
      failures.add(
          (matched.isEmpty() ? "no entry" : "only the reference")
              + " is in the baseline, so --fail-if-slower had nothing to check");
    }
    if (has(Verdict.ONE_RUN)) {
      failures.add(
          "--fail-if-slower needs 2 runs or more on each side, to tell a change from noise");
    }
    if (has(Verdict.NO_REFERENCE)) {
      failures.add("--fail-if-slower cannot judge without times for the reference, " + reference);
    }
    for (Change change : matched) {
      if (change.verdict() == Verdict.REGRESSION) {
        failures.add(
            change.name()
                + " is more than "
                + percent
                + "% "
                + metric.word("slower")
                + " than its baseline");
      }
    }
    return failures;
  }

  /** The gate's outcome in sentences; none if there is no gate. */
  public List<String> gate() {
    List<String> failures = gateFailures();
    return percent != null && failures.isEmpty()
        ? List.of(
            "The gate passed: no timed entry is clearly more than "
                + percent
                + "% "
                + metric.word("slower")
                + ".")
        : failures.stream().map(failure -> "The gate failed: " + failure + ".").toList();
  }

  private boolean has(Verdict verdict) {
    return matched.stream().anyMatch(change -> change.verdict() == verdict);
  }
}
