package mandelbrot.internal.text;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Parts of sentences. */
public final class Words {
  private Words() {}

  /** "a, b and c", with each item once. */
  public static String list(Stream<?> items) {
    return list(items, Integer.MAX_VALUE);
  }

  /** The same, or if there are more than so many, "a, b and 7 more". */
  public static String list(Stream<?> items, int most) {
    List<String> all = items.map(String::valueOf).distinct().toList();
    if (all.size() < 2) {
      return String.join("", all);
    }
    int named = Math.min(all.size(), most) - 1;
    String last = all.size() > most ? all.size() - named + " more" : all.get(named);
    return String.join(", ", all.subList(0, named)) + " and " + last;
  }

  /** How far a ratio is above 1: 1.25 is "25.0%". */
  public static String excess(double ratio) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * (ratio - 1));
  }

  /** A ratio as a signed change: 1.25 is "+25.0%". */
  public static String percent(double ratio) {
    return String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1));
  }
}
