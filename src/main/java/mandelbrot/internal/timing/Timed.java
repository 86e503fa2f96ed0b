package mandelbrot.internal.timing;

import java.util.List;
import mandelbrot.internal.process.Usage;

/**
 * An entry that was verified and then timed.
 *
 * @param digest the MD5 of its verified output
 * @param runs at least one
 */
public record Timed(Entry entry, String digest, List<Usage> runs) {
  /** The wall times of its runs. */
  public Times times() {
    return new Times(runs.stream().map(Usage::wallSeconds).toList());
  }
}
