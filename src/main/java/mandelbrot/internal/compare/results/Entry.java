package mandelbrot.internal.compare.results;

import mandelbrot.internal.render.variant.Category;
import org.jspecify.annotations.Nullable;

/**
 * One row of a comparison.
 *
 * @param name unique in its comparison; see {@link Sweep#name}
 */
public record Entry(String name, Key key, Category category, Recipe recipe) {
  /** The same, once it is known how it runs. */
  public Entry with(Recipe known) {
    return new Entry(name, key, category, known);
  }

  /** The same, with the name that it has in that sweep. */
  public Entry namedIn(Sweep sweep) {
    return new Entry(sweep.name(key), key, category, recipe);
  }

  /** The name of the variant, Java program or command. */
  public String program() {
    return key.program();
  }

  public int size() {
    return key.size();
  }

  /** The version of the JDK that ran it; null if that is not known. */
  public @Nullable String jdk() {
    return key.get(Dimension.JDK);
  }
}
