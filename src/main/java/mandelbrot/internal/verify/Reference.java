package mandelbrot.internal.verify;

import java.io.IOException;
import java.util.Set;
import mandelbrot.internal.output.Sink;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;

/** The right picture: from the plain loop for a verdict, from a faster variant for a diagnosis. */
record Reference(Variant fast, Settings settings) {
  /** Up to here the plain loop takes only a moment. */
  private static final int SMALL = 2000;

  static final Variant PLAIN = new ReferenceLoop();

  /** The fastest that those sources allow. */
  static Reference using(Set<Source> sources) {
    int threads = sources.contains(Source.THREADS) ? Settings.defaults().threads() : 1;
    Settings settings = new Settings(threads, sources, 0, Settings.GPU_MEMORY, Log.SILENT);
    if (sources.contains(Source.SHORTCUTS)) {
      return new Reference(Registry.CERTIFIED, settings);
    }
    boolean simd = sources.contains(Source.SIMD);
    return new Reference(simd ? Registry.AUTO_VECTORISED : Registry.UNROLLED_DOUBLES, settings);
  }

  /** One that shares no kernel with that variant, since a faulty one would agree with itself. */
  Reference independentOf(Variant variant) {
    boolean other = variant instanceof Registry && variant != Registry.UNROLLED_DOUBLES;
    return other ? new Reference(Registry.UNROLLED_DOUBLES, settings) : plain();
  }

  Reference plain() {
    return new Reference(PLAIN, settings);
  }

  Renderer open(int size) throws IOException {
    try {
      return (size <= SMALL ? PLAIN : fast).open(size, settings);
    } catch (UnavailableException e) {
      throw new IOException("the reference cannot run: " + e.getMessage(), e);
    }
  }

  /** Writes the raster to hold a wrong output against. */
  void render(int size, Sink raster) throws IOException {
    try (Renderer renderer = open(size)) {
      renderer.render(raster);
    }
  }
}
