package mandelbrot.internal.timing;

import java.util.List;

/** An entrant could not be made ready, which fails it alone. The message is its status. */
public final class NotPreparedException extends Exception {
  private final List<String> diagnosis;
  private final Recipe recipe;

  NotPreparedException(String status, List<String> diagnosis, Recipe recipe) {
    super(status);
    this.diagnosis = diagnosis;
    this.recipe = recipe;
  }

  /** The failure that it means for that entry. */
  public Failure failureOf(Entry entry) {
    return new Failure(entry.with(recipe), String.valueOf(getMessage()), diagnosis);
  }
}
