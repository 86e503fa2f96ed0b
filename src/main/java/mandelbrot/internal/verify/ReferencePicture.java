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
import mandelbrot.internal.verify.diagnose.Diagnosis;

/** The right picture: from the plain loop for a verdict, from a faster variant for a diagnosis. */
record ReferencePicture(Variant fast, Settings settings) implements Diagnosis.Reference {
  /** Up to here the plain loop takes only a moment. */
  private static final int SMALL = 2000;

  private static final Variant PLAIN = new ReferenceLoop();

  /** Uses the fastest variant that those sources of speed allow. */
  static ReferencePicture using(Set<Source> sources) {
    int threads = sources.contains(Source.THREADS) ? Settings.defaults().threads() : 1;
    Settings settings = new Settings(threads, sources, 0, Settings.GPU_MEMORY, Log.SILENT);
    if (sources.contains(Source.SHORTCUTS)) {
      return new ReferencePicture(Registry.CERTIFIED, settings);
    }
    boolean simd = sources.contains(Source.SIMD);
    return new ReferencePicture(
        simd ? Registry.AUTO_VECTORISED : Registry.UNROLLED_DOUBLES, settings);
  }

  /**
   * A reference that shares no kernel with that variant, since a faulty kernel would agree with
   * itself.
   */
  ReferencePicture independentOf(Variant variant) {
    boolean other = variant instanceof Registry && variant != Registry.UNROLLED_DOUBLES;
    return other ? new ReferencePicture(Registry.UNROLLED_DOUBLES, settings) : plain();
  }

  ReferencePicture plain() {
    return new ReferencePicture(PLAIN, settings);
  }

  Renderer open(int size) throws IOException {
    try {
      return (size <= SMALL ? PLAIN : fast).open(size, settings);
    } catch (UnavailableException e) {
      throw new IOException("the reference cannot run: " + e.getMessage(), e);
    }
  }

  @Override
  public void render(int size, Sink raster) throws IOException {
    try (Renderer renderer = open(size)) {
      renderer.render(raster);
    }
  }
}
