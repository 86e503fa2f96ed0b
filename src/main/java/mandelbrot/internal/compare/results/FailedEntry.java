package mandelbrot.internal.compare.results;

import java.util.List;
import mandelbrot.internal.process.Outcome;

/**
 * An entry that gets no time and no rank.
 *
 * @param status "wrong output", "crashed", "timed out" and the like
 * @param diagnosis sentences that say why
 */
public record FailedEntry(Entry entry, String status, List<String> diagnosis) {
  public boolean timedOut() {
    return status.equals(Outcome.TIMED_OUT_SUMMARY);
  }
}
