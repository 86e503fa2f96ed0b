package mandelbrot.internal.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import mandelbrot.internal.plan.Auto;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.variant.Registry;
import mandelbrot.internal.variant.Variant;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The variants that commands can name. Tests put wrong ones among them. */
record Variants(List<Variant> all) {
  /** Their names, for help and completion. */
  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.concat(
              Arrays.stream(Registry.values()).map(Registry::label), Stream.of(Auto.LABEL))
          .iterator();
    }
  }

  /** The variant of that name, or an error that suggests the nearest of all names that would do. */
  Variant named(String name, Variant auto, List<String> otherWords) {
    if (name.equals(Auto.LABEL)) {
      return auto;
    }
    for (Variant variant : all) {
      if (variant.label().equals(name)) {
        return variant;
      }
    }
    List<String> labels = all.stream().map(Variant::label).toList();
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

  List<Variant> named(List<String> names, Variant auto) {
    return names.stream().distinct().map(name -> named(name, auto, List.of())).toList();
  }

  /** Those that can run here. For each of the others, {@code skipped} gets a line that says why. */
  List<Variant> available(Settings settings, Consumer<String> skipped) {
    List<Variant> available = new ArrayList<>();
    for (Variant variant : all) {
      variant
          .obstacle(settings)
          .ifPresentOrElse(
              why -> skipped.accept("skipped " + variant.label() + ": " + why),
              () -> available.add(variant));
    }
    return available;
  }
}
