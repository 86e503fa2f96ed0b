package mandelbrot.internal.cli.options;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import mandelbrot.internal.render.variant.Auto;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.text.UsageException;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The names that a command line can give a variant. Help and completion iterate over them. */
public final class VariantNames implements Iterable<String> {
  @Override
  public Iterator<String> iterator() {
    return Stream.concat(labels(Variants.BUILT_IN).stream(), Stream.of(Auto.LABEL)).iterator();
  }

  /** The variant of that name, or an error that suggests the nearest of all names that would do. */
  public static Variant resolve(
      String name, Variants variants, Variant auto, List<String> otherWords) {
    Variant variant = name.equals(Auto.LABEL) ? auto : variants.find(name).orElse(null);
    if (variant != null) {
      return variant;
    }
    List<String> labels = labels(variants);
    String typed = name.toLowerCase(Locale.ROOT);
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    String suggestion =
        Stream.of(labels, List.of(Auto.LABEL, "--help"), otherWords)
            .flatMap(List::stream)
            .filter(
                w -> (typed.length() > 2 && w.startsWith(typed)) || distance.apply(w, typed) <= 2)
            .min(Comparator.comparingInt(w -> distance.apply(w, typed)))
            .map(w -> " Did you mean '" + w + "'?")
            .orElse("");
    throw new UsageException(
        "'%s' is not a variant.%s The variants are %s and auto."
            .formatted(name, suggestion, String.join(", ", labels)));
  }

  private static List<String> labels(Variants variants) {
    return variants.all().stream().map(Variant::label).toList();
  }
}
