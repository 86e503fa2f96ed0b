package mandelbrot.internal.verify.diagnose.pixels;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.verify.diagnose.bytes.PackingFit;
import mandelbrot.internal.verify.diagnose.pixels.Mistake.Guess;
import mandelbrot.internal.verify.diagnose.pixels.Mistake.Miscalculation;
import mandelbrot.internal.verify.diagnose.pixels.Mistake.Misplacement;
import mandelbrot.internal.verify.diagnose.wording.Finding;

/**
 * Finds the {@link Mistake} behind wrong pixels. Every guess is tested on a few thousand pixels
 * first, and only those that pass are tested on all that were kept. A wrong explanation is worse
 * than none, so simple and exact ones come first, and the last resort says only where the
 * differences lie.
 */
public final class MistakeFinder {

  /** Below this size an exact fit may still be chance, and a looser one is not offered. */
  static final int SMALLEST_CONCLUSIVE = 64;

  private record Trial(Mistake mistake, Guess guess, Fit fit) {}

  private final PixelComparison comparison;

  private MistakeFinder(PixelComparison comparison) {
    this.comparison = comparison;
  }

  /** For a comparison with at least one wrong pixel. */
  public static List<Finding> find(PixelComparison comparison) {
    Optional<List<Finding>> causes =
        comparison.size < PackingFit.SMALLEST
            ? Optional.empty()
            : new MistakeFinder(comparison).causes();
    return causes.orElseGet(() -> List.of(UnexplainedPixels.of(comparison)));
  }

  private Optional<List<Finding>> causes() {
    List<Trial> trials = trials(Mistake.ALL, Algorithm.RIGHT);
    Optional<List<Finding>> found = exact(trials, "That accounts").or(this::misplacement);
    if (found.isPresent() || comparison.size < SMALLEST_CONCLUSIVE) {
      return found;
    }
    List<Trial> best =
        trials.stream()
            .filter(trial -> trial.fit.likelyMisses() < comparison.wrong.offered())
            .sorted(Comparator.comparingDouble(trial -> trial.fit.likelyMisses()))
            .limit(2)
            .toList();
    return best.stream()
        .flatMap(trial -> withAnother(trial).stream())
        .findFirst()
        .or(() -> best.stream().findFirst().flatMap(this::inPart));
  }

  private List<Trial> trials(List<Mistake> mistakes, Algorithm base) {
    List<Trial> trials = new ArrayList<>();
    for (Mistake mistake : mistakes) {
      if (mistake instanceof Miscalculation miscalculation) {
        for (Guess guess : miscalculation.guesses(comparison, base).toList()) {
          trials.add(new Trial(mistake, guess, Fit.of(guess.algorithm(), comparison, Fit.QUICK)));
        }
      }
    }
    return trials;
  }

  /** Names all the guesses that fit exactly, since no pixel can tell them apart. */
  private Optional<List<Finding>> exact(List<Trial> trials, String subject) {
    List<Finding> findings = new ArrayList<>();
    for (Trial trial : trials) {
      String explanation = trial.guess.explanation();
      boolean told = findings.stream().anyMatch(f -> f.explanation().equals(explanation));
      if (trial.fit.isExact() && !told) {
        Fit fit = Fit.of(trial.guess.algorithm(), comparison, Fit.THOROUGH);
        if (fit.isExact()) {
          findings.add(
              findings.isEmpty()
                  ? finding(trial, subject, fit)
                  : new Finding(
                      explanation, "That fits just as well, so it may be the cause instead."));
        }
      }
    }
    return findings.isEmpty() ? Optional.empty() : Optional.of(findings);
  }

  private Optional<List<Finding>> misplacement() {
    return Mistake.ALL.stream()
        .flatMap(
            mistake ->
                mistake instanceof Misplacement m ? m.find(comparison).stream() : Stream.of())
        .findFirst()
        .map(List::of);
  }

  private Optional<List<Finding>> withAnother(Trial first) {
    List<Mistake> others = Mistake.ALL.stream().filter(m -> !m.equals(first.mistake)).toList();
    Stream<Finding> firstFinding = Stream.of(new Finding(first.guess.explanation()));
    return exact(trials(others, first.guess.algorithm()), "Together these account")
        .map(second -> Stream.concat(firstFinding, second.stream()).toList());
  }

  private Optional<List<Finding>> inPart(Trial trial) {
    Fit fit = Fit.of(trial.guess.algorithm(), comparison, Fit.THOROUGH);
    return fit.explainsMost()
        ? Optional.of(List.of(finding(trial, "That accounts", fit)))
        : Optional.empty();
  }

  private Finding finding(Trial trial, String subject, Fit fit) {
    List<String> details = new ArrayList<>();
    details.add(
        "%s for %s: %s.%s"
            .formatted(
                subject, fit.coverage(), comparison.count(), smallSizeWarning(comparison.size)));
    if (comparison.wrong.offered() == 1) {
      details.addAll(comparison.examples());
    }
    return new Finding(trial.guess.explanation(), details);
  }

  /** The sentence to add to an explanation if the picture is too small to be sure of it. */
  static String smallSizeWarning(int size) {
    return size < SMALLEST_CONCLUSIVE ? " At so small a size, that may be chance." : "";
  }
}
