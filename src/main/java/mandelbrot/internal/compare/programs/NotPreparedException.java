package mandelbrot.internal.compare.programs;

import java.util.List;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.Recipe;
import mandelbrot.internal.compare.results.Result.Failed;

/** A program could not be made ready. Only its own entry fails, with this message as its status. */
public final class NotPreparedException extends Exception {
  private final List<String> diagnosis;
  private final Recipe recipe;

  NotPreparedException(String status, List<String> diagnosis, Recipe recipe) {
    super(status);
    this.diagnosis = diagnosis;
    this.recipe = recipe;
  }

  /** The failure that it means for that entry. */
  public Failed failureOf(Entry entry) {
    return new Failed(entry.with(recipe), String.valueOf(getMessage()), diagnosis);
  }
}
