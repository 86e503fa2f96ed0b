package mandelbrot.internal.verify;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;

/** The right picture: from the plain loop for a verdict, from a faster variant for a diagnosis. */
record ReferencePicture(Optional<Variant> fast, Settings settings) {
  /** Up to here the plain loop takes only a moment. */
  private static final int SMALL = 2000;

  /** Uses the fastest variant that those techniques allow. */
  static ReferencePicture using(Set<Source> sources) {
    Variant iterating =
        sources.contains(Source.SIMD) ? Registry.AUTO_VECTORISED : Registry.UNROLLED_DOUBLES;
    Variant fastest = sources.contains(Source.SHORTCUTS) ? Registry.CERTIFIED : iterating;
    return new ReferencePicture(Optional.of(fastest), Settings.using(sources));
  }

  /** One that shares no kernel with that variant, since a faulty kernel would agree with itself. */
  ReferencePicture independentOf(Variant variant) {
    boolean other = variant instanceof Registry && variant != Registry.UNROLLED_DOUBLES;
    return other ? new ReferencePicture(Optional.of(Registry.UNROLLED_DOUBLES), settings) : plain();
  }

  ReferencePicture plain() {
    return new ReferencePicture(Optional.empty(), settings);
  }

  /** The variant is opened only if the raster is needed, and closed at once. */
  Renderer at(int size) {
    if (size <= SMALL || fast.isEmpty()) {
      return new ReferenceLoop(size, settings.threads());
    }
    return raster -> {
      try (Renderer renderer = fast.get().open(size, settings)) {
        renderer.render(raster);
      } catch (UnavailableException e) {
        throw new IOException("the reference cannot run: " + e.getMessage(), e);
      }
    };
  }
}
