package mandelbrot.internal.verify.diagnose.wording;

import java.util.List;

/**
 * One thing that is wrong with an output, in sentences that are safe to print.
 *
 * @param explanation what is wrong, in the same words at every size if possible, so that it need be
 *     printed only once
 * @param details how it shows in this output, the most important first
 */
public record Finding(String explanation, List<String> details) {
  public Finding(String explanation, String... details) {
    this(explanation, List.of(details));
  }
}
