package mandelbrot.internal.verify;

import java.util.List;

/**
 * One thing that is wrong with an output, in sentences that are safe to print.
 *
 * @param explanation where it can be, worded alike at every size, so that it need be told only once
 * @param details how it shows in this output, the most important first
 */
public record Finding(String explanation, List<String> details) {
  Finding(String explanation, String... details) {
    this(explanation, List.of(details));
  }
}
