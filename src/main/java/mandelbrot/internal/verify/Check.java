package mandelbrot.internal.verify;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import mandelbrot.internal.verify.diagnose.Diagnosis;

/**
 * The verdict on one output.
 *
 * @param size 0 if it is unknown
 * @param status the verdict in a word or two, such as "ok", "wrong output" or "crashed"
 * @param digest the MD5 of the bytes received, which for a refused output are only its start
 * @param source what it was checked against
 * @param remarks how a run that did not pass ended, and the end of its standard error
 */
public record Check(
    int size,
    Verdict verdict,
    String status,
    String digest,
    String source,
    List<String> remarks,
    Diagnosis diagnosis) {
  /** The status of an output that is not the picture. Saved results hold these words. */
  public static final String WRONG_OUTPUT = "wrong output";

  /** How a check came out. */
  public enum Verdict {
    RIGHT,
    WRONG_OUTPUT,
    TIMED_OUT,
    /** Whatever was to write the output did not start, or ended badly. */
    FAILED
  }

  /** For a program that could not be run at all. */
  public static Check notRun(int size, String status, List<String> why) {
    return new Check(size, Verdict.FAILED, status, "", "", why, Diagnosis.NONE);
  }

  /**
   * One program's checks, in the same order, without any cause that another of them refutes. No
   * verdict changes. It computes pixels, so it must not run while a program is timed.
   */
  public static List<Check> reconciled(List<Check> checks) {
    UnaryOperator<Diagnosis> reconcile =
        Diagnosis.reconciler(
            checks.stream().map(Check::diagnosis).toList(),
            checks.stream().filter(Check::passed).map(Check::size).toList());
    return checks.stream().map(check -> check.with(reconcile.apply(check.diagnosis))).toList();
  }

  private Check with(Diagnosis other) {
    return new Check(size, verdict, status, digest, source, remarks, other);
  }

  /** Whether every byte was right, and whatever wrote them ended well. */
  public boolean passed() {
    return verdict == Verdict.RIGHT;
  }

  /** Why it did not pass, in sentences that are safe to print. */
  public List<String> sentences() {
    return Stream.concat(remarks.stream(), diagnosis.sentences().stream()).toList();
  }
}
