package mandelbrot.internal.compare.results;

import java.util.List;
import mandelbrot.internal.process.Usage;
import org.jspecify.annotations.Nullable;

/**
 * An entry that was verified and then timed.
 *
 * @param digest the MD5 of its verified output
 * @param runs at least one, in the order of the rounds
 * @param firstSeconds the wall time of its very first run, which verified it and is not among the
 *     runs
 * @param profile the lines in which JMH's profilers told what they found
 */
public record TimedEntry(
    Entry entry,
    String digest,
    List<Usage> runs,
    @Nullable Double firstSeconds,
    List<String> profile) {
  /** The wall times of its runs. */
  public Measurements times() {
    return new Measurements(runs.stream().map(Usage::wallSeconds).toList());
  }
}
