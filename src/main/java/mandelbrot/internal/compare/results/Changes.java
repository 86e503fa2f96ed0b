package mandelbrot.internal.compare.results;

import static java.util.stream.Collectors.toSet;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import mandelbrot.internal.machine.Machine;
import org.jspecify.annotations.Nullable;

/**
 * What has changed since a baseline, and whether the gate passes. It is saved as it stands, as the
 * block {@code baseline} of a results file. The names are those of docs/formats.md, and a component
 * that files of earlier releases lack is nullable.
 *
 * @param failIfSlower the gate's percentage; null if there is no gate
 * @param added timed now, but not before
 * @param notRun timed in the baseline's latest race, and neither timed nor failed now
 */
public record Changes(
    @Nullable String file,
    Machine machine,
    Results.@Nullable Output output,
    @Nullable Double failIfSlower,
    List<String> gateFailures,
    List<Change> changes,
    @SerializedName("new") List<String> added,
    List<String> notRun,
    @Nullable List<NotRun> notRunEntries) {

  /** An entry that only the baseline has, and its median wall time there. */
  public record NotRun(Entry entry, double baselineMedian) {}

  /**
   * An entry against its match in the baseline.
   *
   * @param command the entry's name
   * @param settingsBefore the baseline entry's settings, in words, where they differ
   * @param change the ratio; null for the reference itself, and where the reference has no times
   * @param baselineMedian the median wall time in the baseline
   * @param baselineValue the median of the metric in the baseline
   * @param regression whether it is clearly slower, by more than the gate allows
   */
  public record Change(
      String command,
      @Nullable String settingsBefore,
      @Nullable Double change,
      @Nullable Double changeLow,
      @Nullable Double changeHigh,
      double baselineMedian,
      @Nullable Double baselineValue,
      Verdict verdict,
      boolean regression,
      @Nullable Basis basis) {}

  /**
   * What a change rests on. Its ratio is {@code now} over {@code before}: two figures of the
   * metric, or two multiples of the reference's.
   *
   * @param race which of the baseline's races, counted from the oldest
   */
  public record Basis(
      int race, @Nullable String date, double before, double now, boolean fewRuns) {}

  /** What a change amounts to. Saved files hold these words, so they cannot change. */
  public enum Verdict {
    SLOWER("slower"),
    FASTER("faster"),
    UNCLEAR("no clear difference"),
    ONE_RUN("one run gives no interval"),
    REFERENCE("reference"),
    NO_REFERENCE("the reference was not timed");

    public final String words;

    Verdict(String words) {
      this.words = words;
    }

    static Verdict of(Ratio ratio) {
      if (ratio.clear()) {
        return ratio.value() > 1 ? SLOWER : FASTER;
      }
      return ratio.interval() == null ? ONE_RUN : UNCLEAR;
    }
  }

  /**
   * Tells by an entry's name whether the gate did not accept its times. A slowdown beyond the limit
   * passes if it is not clear, but must not become the measure for the next race.
   */
  public Predicate<String> rejected() {
    Set<String> beyondLimit =
        changes.stream()
            .filter(one -> one.change != null && exceeds(one.change, failIfSlower))
            .map(Change::command)
            .collect(toSet());
    return name -> !gateFailures.isEmpty() || beyondLimit.contains(name);
  }

  static boolean exceeds(double ratio, @Nullable Double percent) {
    return percent != null && ratio > 1 + percent / 100;
  }
}
