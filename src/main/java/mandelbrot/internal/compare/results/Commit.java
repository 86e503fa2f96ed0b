package mandelbrot.internal.compare.results;

import org.apache.commons.lang3.StringUtils;

/**
 * A commit of the user's repository.
 *
 * @param dirty whether tracked files differed from it
 */
public record Commit(String hash, boolean dirty) {
  /** As tables show it: "1a2b3c4", or with changes "1a2b3c4+". */
  public String label() {
    return StringUtils.left(hash, 7) + (dirty ? "+" : "");
  }
}
