package mandelbrot.internal.verify;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one output.
 *
 * @param size 0 if it is unknown
 * @param status "ok", "wrong output", "failed" for a variant that threw, or how a program ended
 * @param digest the MD5 of the bytes received, which for a refused output are only its start
 * @param source what it was checked against
 * @param diagnosis why it did not pass, in sentences that are safe to print
 * @param diff null unless pixels differ
 */
public record Check(
    int size,
    String status,
    String digest,
    String source,
    List<String> diagnosis,
    @Nullable DiffPicture diff) {
  static final String OK = "ok";
  static final String WRONG_OUTPUT = "wrong output";
  static final String FAILED = "failed";

  /** Whether every byte was right, and whatever wrote them ended well. */
  public boolean passed() {
    return status.equals(OK);
  }
}
