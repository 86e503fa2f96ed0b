package mandelbrot.internal.verify.diagnose.pixels;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import mandelbrot.internal.verify.diagnose.findings.Finding;

/**
 * Finds the {@link Mistake} behind wrong pixels. Every form of each is tested on a few thousand
 * pixels first, and only those that pass are tested on all that were kept. A wrong explanation is
 * worse than none, so one that misses a single pixel is out.
 */
public record MistakeFinder(PixelComparison comparison) {
  /**
   * A cause, and the algorithm that has it.
   *
   * @param given another cause that the algorithm has too, if there is one
   */
  public record Explanation(List<Finding> given, Finding cause, Algorithm algorithm) {
    boolean isPair() {
      return !given.isEmpty();
    }

    boolean sharesAMistakeWith(Explanation other) {
      return !Collections.disjoint(mistakes(), other.mistakes());
    }

    private List<Finding.Kind> mistakes() {
      return Stream.concat(given.stream(), Stream.of(cause)).map(Finding::kind).toList();
    }
  }

  record Trial(Explanation explanation, Fit fit) {}

  /** The mistakes that reproduce the output alone, or else as a pair. There may be none. */
  List<Trial> exactCauses() {
    if (!comparison.isWorthExplaining()) {
      return List.of();
    }
    List<Trial> single = quickTrials(List.of(), Algorithm.RIGHT);
    List<Trial> alone = confirmed(single);
    if (!alone.isEmpty()
        || comparison.isSmall()
        || new Location(comparison).rowOrder().isPresent()) {
      return alone;
    }
    // The first of a pair is one of the two mistakes that come closest alone.
    return single.stream()
        .filter(trial -> trial.fit.likelyMisses() < comparison.wrong.offered())
        .sorted(Comparator.comparingDouble(trial -> trial.fit.likelyMisses()))
        .limit(2)
        .map(Trial::explanation)
        .map(first -> quickTrials(List.of(first.cause), first.algorithm))
        .map(this::confirmed)
        .filter(pairs -> !pairs.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** Adds each other mistake to {@code base}, which has the given ones. */
  private List<Trial> quickTrials(List<Finding> given, Algorithm base) {
    List<Trial> trials = new ArrayList<>();
    for (Mistake mistake : Mistake.ALL) {
      if (given.stream().noneMatch(cause -> cause.kind().equals(mistake))) {
        for (Mistake.Form form : mistake.search().forms(comparison, base).toList()) {
          Finding cause = mistake.with(form.values().toArray(String[]::new));
          trials.add(trial(new Explanation(given, cause, form.algorithm()), Fit.QUICK));
        }
      }
    }
    return trials;
  }

  private List<Trial> confirmed(List<Trial> quick) {
    return quick.stream()
        .filter(trial -> trial.fit.isExact())
        .map(trial -> trial(trial.explanation, Fit.THOROUGH))
        .filter(trial -> trial.fit.isExact())
        .toList();
  }

  private Trial trial(Explanation explanation, long work) {
    return new Trial(explanation, Fit.of(explanation.algorithm, comparison, work));
  }
}
