package mandelbrot.internal.verify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.verify.Mistake.Guess;
import mandelbrot.internal.verify.Mistake.Miscalculation;
import mandelbrot.internal.verify.Mistake.Mishap;

/**
 * Finds the {@link Mistake} behind wrong pixels. Every guess meets a few thousand pixels first, and
 * only those that pass meet all that were kept. A wrong explanation is worse than none, so simple
 * and exact ones come first, and the last resort says only where the differences lie.
 */
final class Inquiry {
  /** A smaller picture fits too many explanations to be worth testing any. */
  static final int SMALLEST = 7;

  /** Below this size an exact fit may still be chance, and a looser one is not offered. */
  static final int TELLING = 64;

  private record Trial(Mistake mistake, Guess guess, Fit fit) {}

  private final Evidence evidence;

  private Inquiry(Evidence evidence) {
    this.evidence = evidence;
  }

  /** For evidence with at least one wrong pixel. */
  static List<Finding> into(Evidence evidence) {
    Optional<List<Finding>> causes =
        evidence.size < SMALLEST ? Optional.empty() : new Inquiry(evidence).causes();
    return causes.orElseGet(() -> List.of(Whereabouts.of(evidence)));
  }

  private Optional<List<Finding>> causes() {
    List<Trial> trials = trials(Mistake.ALL, Method.RIGHT);
    Optional<List<Finding>> found = exact(trials, "That accounts").or(this::mishap);
    if (found.isPresent() || evidence.size < TELLING) {
      return found;
    }
    List<Trial> best =
        trials.stream()
            .filter(trial -> trial.fit.likelyMisses() < evidence.wrong.offered())
            .sorted(Comparator.comparingDouble(trial -> trial.fit.likelyMisses()))
            .limit(2)
            .toList();
    return best.stream()
        .flatMap(trial -> withAnother(trial).stream())
        .findFirst()
        .or(() -> best.stream().findFirst().flatMap(this::inPart));
  }

  private List<Trial> trials(List<Mistake> mistakes, Method base) {
    List<Trial> trials = new ArrayList<>();
    for (Mistake mistake : mistakes) {
      if (mistake instanceof Miscalculation miscalculation) {
        for (Guess guess : miscalculation.guesses(evidence, base).toList()) {
          trials.add(new Trial(mistake, guess, Fit.of(guess.method(), evidence, Fit.QUICK)));
        }
      }
    }
    return trials;
  }

  /** All that fit exactly, since no pixel can tell them apart. */
  private Optional<List<Finding>> exact(List<Trial> trials, String subject) {
    List<Finding> findings = new ArrayList<>();
    for (Trial trial : trials) {
      String explanation = trial.guess.explanation();
      boolean told = findings.stream().anyMatch(f -> f.explanation().equals(explanation));
      if (trial.fit.isExact() && !told) {
        Fit fit = Fit.of(trial.guess.method(), evidence, Fit.THOROUGH);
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

  private Optional<List<Finding>> mishap() {
    return Mistake.ALL.stream()
        .flatMap(mistake -> mistake instanceof Mishap m ? m.find(evidence).stream() : Stream.of())
        .findFirst()
        .map(List::of);
  }

  private Optional<List<Finding>> withAnother(Trial first) {
    List<Mistake> others = Mistake.ALL.stream().filter(m -> !m.equals(first.mistake)).toList();
    Stream<Finding> firstFinding = Stream.of(new Finding(first.guess.explanation()));
    return exact(trials(others, first.guess.method()), "Together these account")
        .map(second -> Stream.concat(firstFinding, second.stream()).toList());
  }

  private Optional<List<Finding>> inPart(Trial trial) {
    Fit fit = Fit.of(trial.guess.method(), evidence, Fit.THOROUGH);
    return fit.explainsMost()
        ? Optional.of(List.of(finding(trial, "That accounts", fit)))
        : Optional.empty();
  }

  private Finding finding(Trial trial, String subject, Fit fit) {
    List<String> details = new ArrayList<>();
    details.add(
        "%s for %s: %s.%s"
            .formatted(subject, fit.coverage(), evidence.count(), doubt(evidence.size)));
    if (evidence.wrong.offered() == 1) {
      details.addAll(evidence.examples());
    }
    return new Finding(trial.guess.explanation(), details);
  }

  /** What to add to an explanation at that size. */
  static String doubt(int size) {
    return size < TELLING ? " At so small a size, that may be chance." : "";
  }
}
