package mandelbrot.internal.verify.diagnose.pixels;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.verify.diagnose.findings.Fault;
import mandelbrot.internal.verify.diagnose.findings.Finding;
import mandelbrot.internal.verify.diagnose.findings.Finding.Claim;
import mandelbrot.internal.verify.diagnose.pixels.MistakeFinder.Explanation;
import mandelbrot.internal.verify.diagnose.pixels.MistakeFinder.Trial;

/**
 * What remains of a {@link PixelComparison} until a program's other sizes are known. One size can
 * mislead: x / (N / 2) is the same as dividing by N-1 at N = 1001, and yet is right at 200. So a
 * cause is dropped if, at any size, it would have spoilt a pixel that the program got right, or if
 * only other mistakes reproduce the output there.
 *
 * @param exact the explanations that reproduce the output
 * @param conclusive whether enough pixels are wrong for a lone explanation to be a fact
 * @param count how many pixels are wrong, in words
 * @param location where they lie, for when there is no explanation
 * @param witnesses right pixels that can refute an explanation from another size
 */
public record PixelFindings(
    int size,
    List<Trial> exact,
    boolean conclusive,
    String count,
    Optional<Finding> location,
    PixelSample witnesses) {
  /** Many changes of rounding flip the same pixel or two, such as c = -i. */
  private static final int FEWEST_CONCLUSIVE_PIXELS = 3;

  /** Of a size that passed, no more than this many rows and columns are tested. */
  private static final int LINES_TESTED = 500;

  public static PixelFindings of(PixelComparison comparison) {
    long wrong = comparison.wrong.offered();
    return new PixelFindings(
        comparison.size,
        new MistakeFinder(comparison).exactCauses(),
        !comparison.isSmall() && wrong >= FEWEST_CONCLUSIVE_PIXELS,
        comparison.countAndCaution() + (wrong == 1 ? " " + comparison.examples.get(0) : ""),
        wrong == 0 ? Optional.empty() : Optional.of(new Location(comparison).finding()),
        comparison.witnesses());
  }

  /** The explanations of one program's wrong pictures that none of its pictures refutes. */
  public static Set<Explanation> unrefuted(List<PixelFindings> compared, List<Integer> rightSizes) {
    Set<Explanation> standing = new HashSet<>();
    compared.forEach(each -> each.exact.forEach(trial -> standing.add(trial.explanation())));
    compared.forEach(each -> standing.removeIf(each::refutes));
    for (int size : rightSizes) {
      standing.removeIf(explanation -> spoilsRightPicture(explanation.algorithm(), size));
    }
    return standing;
  }

  private boolean refutes(Explanation other) {
    List<Explanation> related =
        exact.stream().map(Trial::explanation).filter(other::sharesAMistakeWith).toList();
    if (conclusive && !exact.isEmpty() && related.isEmpty()) {
      return true;
    }
    // A second mistake that shows only at this size moves the pixels of the first.
    if (!other.isPair() && related.stream().anyMatch(Explanation::isPair)) {
      return false;
    }
    return Fit.Score.of(other.algorithm(), size, witnesses, Fit.THOROUGH).missed() > 0;
  }

  private static boolean spoilsRightPicture(Algorithm algorithm, int size) {
    LongToIntFunction escapes = algorithm.escapes(size);
    int stride = 1 + (size - 1) / LINES_TESTED;
    for (int y = 0; y < size; y += stride) {
      for (int x = 0; x < size; x += stride) {
        boolean black = escapes.applyAsInt(PixelSample.at(x, y)) > algorithm.steps();
        if (black != Plane.isBlack(Plane.real(x, size), Plane.imaginary(y, size))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a mistake, or another order of the rows, accounts for the pixels. */
  public boolean hasCause() {
    return !exact.isEmpty() || location.filter(it -> it.kind() == Fault.ROW_ORDER).isPresent();
  }

  public PixelFindings keeping(Set<Explanation> standing) {
    List<Trial> kept = exact.stream().filter(t -> standing.contains(t.explanation())).toList();
    Optional<Finding> where =
        location.map(
            found ->
                found.kind() == Fault.UNEXPLAINED && !exact.isEmpty()
                    ? new Finding(Fault.REFUTED, found.values(), found.claim(), found.details())
                    : found);
    return new PixelFindings(size, kept, conclusive, count, where, witnesses);
  }

  /** Names all the causes that fit, since no pixel can tell them apart. */
  public Stream<Finding> findings() {
    if (exact.isEmpty()) {
      return location.stream();
    }
    List<Finding> causes = exact.stream().map(t -> t.explanation().cause()).distinct().toList();
    List<Finding> findings = new ArrayList<>(exact.get(0).explanation().given());
    String subject = findings.isEmpty() ? "That accounts" : "Together these account";
    findings.add(
        causes
            .get(0)
            .as(conclusive && causes.size() == 1 ? Claim.FACT : Claim.POSSIBLE)
            .detailed("%s for %s: %s".formatted(subject, exact.get(0).fit().coverage(), count)));
    for (Finding other : causes.subList(1, causes.size())) {
      findings.add(other.as(Claim.ALTERNATIVE).detailed("That fits just as well."));
    }
    return findings.stream();
  }
}
