package mandelbrot.internal.verify.diagnose.pixels;

import static org.apache.commons.lang3.StringUtils.uncapitalize;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import mandelbrot.internal.verify.diagnose.bytes.PackingFit;
import mandelbrot.internal.verify.diagnose.pixels.Mistake.Guess;
import mandelbrot.internal.verify.diagnose.wording.Advice;
import mandelbrot.internal.verify.diagnose.wording.Finding;

/**
 * Finds the {@link Mistake} behind wrong pixels. Every guess is tested on a few thousand pixels
 * first, and only those that pass are tested on all that were kept. A wrong explanation is worse
 * than none, so a cause is stated only if it alone reproduces the output. Anything less is worded
 * as a guess.
 */
public final class MistakeFinder {
  /** Below this size an exact fit may still be chance, and a looser one is not offered. */
  static final int SMALLEST_CONCLUSIVE = 64;

  /** Many changes of rounding flip the same pixel or two, such as c = -i. */
  private static final int FEWEST_CONCLUSIVE_PIXELS = 3;

  private record Trial(Mistake mistake, Guess guess, Fit fit) {}

  private final PixelComparison comparison;
  private final List<Mistake> mistakes;
  private final boolean worthTesting;
  private final List<Trial> trials;

  /** Gives every known mistake its first, quick test. */
  public MistakeFinder(PixelComparison comparison, Advice advice) {
    this.comparison = comparison;
    mistakes = Mistake.all(advice);
    // Any number of mistakes give a picture of one colour.
    worthTesting =
        comparison.wrong.offered() > 0
            && comparison.size >= PackingFit.SMALLEST
            && (comparison.size < SMALLEST_CONCLUSIVE || comparison.rarerColour() > 0);
    trials = worthTesting ? trials(mistakes, Algorithm.RIGHT) : List.of();
  }

  /** The mistakes that reproduce the output, alone or as a pair. There may be none. */
  public List<Finding> exactCauses() {
    List<Finding> alone = exact(trials, "That accounts");
    if (!alone.isEmpty() || !worthTesting) {
      return alone;
    }
    return RowsAndColumns.outOfOrder(comparison)
        .map(List::of)
        .or(() -> closest().limit(2).flatMap(trial -> withAnother(trial).stream()).findFirst())
        .orElse(List.of());
  }

  /** For pixels with no exact cause: the mistake that they resemble, or else where they lie. */
  public List<Finding> resemblance() {
    if (comparison.wrong.offered() == 0) {
      return List.of();
    }
    Optional<Finding> lines = worthTesting ? RowsAndColumns.locate(comparison) : Optional.empty();
    return List.of(
        lines
            .or(() -> closest().findFirst().flatMap(this::nearMiss))
            .orElseGet(() -> UnexplainedPixels.of(comparison)));
  }

  private Stream<Trial> closest() {
    return trials.stream()
        .filter(
            trial ->
                comparison.size >= SMALLEST_CONCLUSIVE
                    && trial.fit.likelyMisses() < comparison.wrong.offered())
        .sorted(Comparator.comparingDouble(trial -> trial.fit.likelyMisses()));
  }

  private List<Trial> trials(List<Mistake> candidates, Algorithm base) {
    List<Trial> tried = new ArrayList<>();
    for (Mistake mistake : candidates) {
      for (Guess guess : mistake.guesses(comparison, base).toList()) {
        tried.add(new Trial(mistake, guess, Fit.of(guess.algorithm(), comparison, Fit.QUICK)));
      }
    }
    return tried;
  }

  /** Names all the guesses that fit exactly, since no pixel can tell them apart. */
  private List<Finding> exact(List<Trial> candidates, String subject) {
    Map<String, Fit> fits = new LinkedHashMap<>();
    for (Trial trial : candidates) {
      if (trial.fit.isExact() && !fits.containsKey(trial.guess.explanation())) {
        Fit fit = Fit.of(trial.guess.algorithm(), comparison, Fit.THOROUGH);
        if (fit.isExact()) {
          fits.put(trial.guess.explanation(), fit);
        }
      }
    }
    boolean certain =
        fits.size() == 1
            && comparison.size >= SMALLEST_CONCLUSIVE
            && comparison.wrong.offered() >= FEWEST_CONCLUSIVE_PIXELS;
    List<Finding> findings = new ArrayList<>();
    fits.forEach(
        (explanation, fit) ->
            findings.add(
                findings.isEmpty()
                    ? finding(
                        certain ? explanation : "It may be that " + uncapitalize(explanation),
                        subject,
                        fit)
                    : new Finding(
                        "Or it may be that " + uncapitalize(explanation),
                        "That fits just as well.")));
    return findings;
  }

  private Optional<List<Finding>> withAnother(Trial first) {
    List<Mistake> others = mistakes.stream().filter(m -> !m.equals(first.mistake)).toList();
    List<Finding> both =
        new ArrayList<>(exact(trials(others, first.guess.algorithm()), "Together these account"));
    both.add(0, new Finding(first.guess.explanation()));
    return both.size() > 1 ? Optional.of(both) : Optional.empty();
  }

  private Optional<Finding> nearMiss(Trial trial) {
    Fit fit = Fit.of(trial.guess.algorithm(), comparison, Fit.THOROUGH);
    String guess =
        "The output resembles that of a known mistake, so this is only a guess: "
            + uncapitalize(trial.guess.explanation());
    // A guess that is nearly all black fits any output that is, unless it gets the white right too.
    boolean fitsShape = 10 * fit.likelyMisses() < comparison.rarerColour();
    return fitsShape && fit.explainsMost()
        ? Optional.of(finding(guess, "That would account", fit))
        : Optional.empty();
  }

  private Finding finding(String explanation, String subject, Fit fit) {
    List<String> details = new ArrayList<>();
    details.add(
        "%s for %s: %s.%s"
            .formatted(
                subject, fit.coverage(), comparison.count(), smallSizeWarning(comparison.size)));
    if (comparison.wrong.offered() == 1) {
      details.addAll(comparison.examples());
    }
    return new Finding(explanation, details);
  }

  /** The sentence to add to an explanation if the picture is too small to be sure of it. */
  static String smallSizeWarning(int size) {
    return size < SMALLEST_CONCLUSIVE ? " At so small a size, that may be chance." : "";
  }
}
