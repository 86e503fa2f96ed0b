package mandelbrot.internal.compare.results;

import java.util.Comparator;
import mandelbrot.internal.render.variant.Category;
import org.jspecify.annotations.Nullable;

/**
 * One row of a comparison.
 *
 * @param name unique in its comparison, but only for showing: it depends on the other entries
 */
public record Entry(String name, Key key, Category category, Recipe recipe) {
  /** The same, once it is known how it runs. */
  public Entry with(Recipe known) {
    return new Entry(name, key, category, known);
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

  public Place place() {
    String cores = key.get(Dimension.CORES);
    return new Place(size(), cores == null ? Place.UNCONFINED : Integer.parseInt(cores));
  }

  /** A size and a number of cores. Only entries that share both are ranked together. */
  public record Place(int size, int cores) implements Comparable<Place> {
    static final int UNCONFINED = Integer.MAX_VALUE;

    @Override
    public int compareTo(Place other) {
      return Comparator.comparingInt(Place::size)
          .thenComparingInt(Place::cores)
          .compare(this, other);
    }

    @Override
    public String toString() {
      return "N = "
          + size
          + (cores == UNCONFINED ? "" : " on " + Dimension.CORES.label("" + cores));
    }
  }
}
