package mandelbrot;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.auto.Auto;
import mandelbrot.internal.render.variant.Registry;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;

/**
 * Renders the Benchmarks Game's Mandelbrot picture as a PBM file. Every variant writes the same
 * bytes.
 *
 * <pre>{@code
 * try (OutputStream out = Files.newOutputStream(Path.of("out.pbm"))) {
 *   Mandelbrot.render("auto", 16000, out);
 * }
 * }</pre>
 *
 * <p>All methods may be called from several threads at once.
 */
public final class Mandelbrot {
  private Mandelbrot() {}

  /**
   * The names of the variants that can run here. {@code vector} is among them only if Java was
   * started with {@code --add-modules jdk.incubator.vector}, and from Java 24 on {@code
   * machine-code} only with {@code --enable-native-access}.
   */
  public static List<String> variants() {
    return Variants.BUILT_IN.available(quietSettings(), skipped -> {}).stream()
        .map(Variant::label)
        .toList();
  }

  /**
   * Renders on all cores. Only the calling thread writes to the stream, which it flushes and leaves
   * open.
   *
   * <p>From Java 24 on, loading machine code causes a warning unless Java was started with {@code
   * --enable-native-access}. Without that flag, only asking for "machine-code" by name loads any.
   *
   * @param variant a variant's name, or "auto" for the fastest at this size
   * @param size the picture's width and height, from 1 to 1,000,000
   * @throws IllegalArgumentException if there is no such variant or size
   * @throws UnsupportedOperationException if the variant cannot run here; the message says why
   * @throws IOException if the stream or the variant fails
   */
  public static void render(String variant, int size, OutputStream out) throws IOException {
    if (size < 1 || size > Plane.MAX_SIZE) {
      throw new IllegalArgumentException("size must be from 1 to " + Plane.MAX_SIZE + ": " + size);
    }
    Variant chosen =
        variant.equals(Auto.LABEL)
            ? new Auto(Source.all(), null, System.err)
            : Variants.BUILT_IN
                .find(variant)
                .orElseThrow(() -> new IllegalArgumentException("no such variant: " + variant));
    try {
      chosen.write(
          size,
          chosen == Registry.MACHINE_CODE ? Settings.defaults() : quietSettings(),
          new StreamSink(out));
    } catch (UnavailableException e) {
      throw new UnsupportedOperationException(variant + " cannot run here: " + e.getMessage(), e);
    }
    out.flush();
  }

  /** The defaults, without machine code if loading it would make Java print a warning. */
  private static Settings quietSettings() {
    Settings settings = Settings.defaults();
    if (Runtime.version().feature() >= 24 && !hasNativeAccess()) {
      Set<Source> sources = Source.all();
      sources.remove(Source.MACHINE_CODE);
      return new Settings(
          settings.threads(), sources, settings.device(), settings.gpuMemory(), settings.log());
    }
    return settings;
  }

  private static boolean hasNativeAccess() {
    try {
      return (boolean)
          Module.class.getMethod("isNativeAccessEnabled").invoke(Mandelbrot.class.getModule());
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }
}
