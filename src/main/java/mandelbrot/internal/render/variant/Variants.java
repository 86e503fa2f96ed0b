package mandelbrot.internal.render.variant;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import mandelbrot.internal.render.Settings;

/** The variants to choose from, by name or by what can run. Tests put wrong ones among them. */
public record Variants(List<Variant> all) {
  public static final Variants BUILT_IN = new Variants(List.of(Registry.values()));

  public Optional<Variant> find(String label) {
    for (Variant variant : all) {
      if (variant.label().equals(label)) {
        return Optional.of(variant);
      }
    }
    return Optional.empty();
  }

  /** Those that can run here. For each of the others, {@code skipped} gets a line that says why. */
  public List<Variant> available(Settings settings, Consumer<String> skipped) {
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
