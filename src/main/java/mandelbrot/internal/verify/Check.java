package mandelbrot.internal.verify;

import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.verify.diagnose.pixels.DiffPicture;
import mandelbrot.internal.verify.diagnose.wording.Finding;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one output.
 *
 * @param size 0 if it is unknown
 * @param status "ok", "wrong output", "failed" for a variant that threw, or how a program ended
 * @param digest the MD5 of the bytes received, which for a refused output are only its start
 * @param source what it was checked against
 * @param findings why it did not pass
 * @param diff null if the pixels were not compared
 */
public record Check(
    int size,
    String status,
    String digest,
    String source,
    List<Finding> findings,
    @Nullable DiffPicture diff) {
  static final String OK = "ok";
  static final String WRONG_OUTPUT = "wrong output";
  static final String FAILED = "failed";

  /** The explanation of the finding whose details are the end of a program's standard error. */
  static final String STDERR = "The program also wrote to standard error, which ends:";

  /** Whether every byte was right, and whatever wrote them ended well. */
  public boolean passed() {
    return status.equals(OK);
  }

  /** The same verdict, with that finding before the others. */
  Check startingWith(Finding first) {
    List<Finding> all = Stream.concat(Stream.of(first), findings.stream()).toList();
    return new Check(size, status, digest, source, all, diff);
  }

  /** The sentences of all findings. */
  public List<String> diagnosis() {
    return findings.stream()
        .flatMap(found -> Stream.concat(Stream.of(found.explanation()), found.details().stream()))
        .toList();
  }
}
