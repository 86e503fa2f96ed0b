package mandelbrot.internal.verify;

import java.io.IOException;
import java.util.Set;
import mandelbrot.internal.image.Sink;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.variant.Registry;

/** The right picture: from the plain loop for a verdict, from a faster variant for a diagnosis. */
record Reference(boolean threads, boolean shortcuts) {
  /** Up to here the plain loop takes only a moment. */
  private static final int SMALL = 2000;

  static Reference using(Set<Source> sources) {
    return new Reference(sources.contains(Source.THREADS), sources.contains(Source.SHORTCUTS));
  }

  Reference withoutShortcuts() {
    return new Reference(threads, false);
  }

  Renderer plainLoop(int size) throws IOException {
    return open(Registry.THREAD_PER_ROW, size);
  }

  /** Writes the raster to hold a wrong output against. */
  void render(int size, Sink raster) throws IOException {
    Registry fast = shortcuts ? Registry.CERTIFIED : Registry.UNROLLED_DOUBLES;
    try (Renderer renderer = size <= SMALL ? plainLoop(size) : open(fast, size)) {
      renderer.render(raster);
    }
  }

  private Renderer open(Registry variant, int size) throws IOException {
    Settings settings = Settings.defaults();
    try {
      return variant.open(size, threads ? settings : settings.withThreads(1));
    } catch (UnavailableException e) {
      throw new IOException("the reference cannot run: " + e.getMessage(), e);
    }
  }
}
