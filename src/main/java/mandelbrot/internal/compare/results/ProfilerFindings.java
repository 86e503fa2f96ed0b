package mandelbrot.internal.compare.results;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the profilers of a run found.
 *
 * @param lines as they are saved. A figure of JMH's has the form "NAME: VALUE UNIT"
 */
public record ProfilerFindings(List<String> lines) {

  private static final Pattern ALLOCATED =
      Pattern.compile("gc\\.alloc\\.rate\\.norm: (\\d{1,18}\\.\\d+) B/op");

  /** Allocation itself, and collections that did not happen. */
  private static final Pattern SHOWN_BY_ALLOCATION =
      Pattern.compile("gc\\.(alloc\\..*|count: 0\\.000 .*)");

  /** For one render, if {@code --prof gc} measured that. */
  public Optional<Double> allocatedBytes() {
    return lines.stream()
        .map(ALLOCATED::matcher)
        .filter(Matcher::matches)
        .map(found -> Double.valueOf(found.group(1)))
        .findFirst();
  }

  /** The lines that tell more than {@link #allocatedBytes} does. */
  public List<String> others() {
    return lines.stream().filter(SHOWN_BY_ALLOCATION.asMatchPredicate().negate()).toList();
  }
}
