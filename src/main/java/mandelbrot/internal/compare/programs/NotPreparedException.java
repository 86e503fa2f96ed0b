package mandelbrot.internal.compare.programs;

import java.util.List;
import mandelbrot.internal.compare.results.Entry;
import mandelbrot.internal.compare.results.FailedEntry;
import mandelbrot.internal.compare.results.Recipe;

/** An program could not be made ready, which fails it alone. The message is its status. */
public final class NotPreparedException extends Exception {
  private final List<String> diagnosis;
  private final Recipe recipe;

  NotPreparedException(String status, List<String> diagnosis, Recipe recipe) {
    super(status);
    this.diagnosis = diagnosis;
    this.recipe = recipe;
  }

  /** The failure that it means for that entry. */
  public FailedEntry failureOf(Entry entry) {
    return new FailedEntry(entry.with(recipe), String.valueOf(getMessage()), diagnosis);
  }
}
