package mandelbrot;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Processor;
import mandelbrot.internal.render.variant.Auto;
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
   * started with {@code --add-modules jdk.incubator.vector}.
   *
   * <p>From Java 24 on, without {@code --enable-native-access}, trying {@code machine-code} and
   * {@code cuda} would cause a warning. They are then listed if the system looks right for them,
   * and {@link #render} may still refuse them.
   */
  public static List<String> variants() {
    Settings quiet = quietSettings();
    return Variants.BUILT_IN.all().stream()
        .filter(variant -> looksAvailable(variant, quiet))
        .map(Variant::label)
        .toList();
  }

  private static boolean looksAvailable(Variant variant, Settings quiet) {
    if (quiet.sources().containsAll(variant.needs())) {
      return variant.obstacle(quiet).isEmpty();
    }
    boolean denied =
        ModuleLayer.boot().findModule("java.management").isPresent()
            && ManagementFactory.getRuntimeMXBean()
                .getInputArguments()
                .contains("--illegal-native-access=deny");
    boolean gpu = variant.needs().contains(Source.CUDA);
    return !denied && (gpu ? Host.mayHaveGpu() : Processor.knowsThisSystem());
  }

  /**
   * Renders on all cores. Only the calling thread writes to the stream, which it flushes and leaves
   * open.
   *
   * <p>From Java 24 on, loading native code causes a warning unless Java was started with {@code
   * --enable-native-access}. Without that flag, only asking for "machine-code" or "cuda" by name
   * loads any.
   *
   * @param variant a variant's name, or "auto" for the fastest at this size
   * @param size the picture's width and height, from 1 to 1,000,000
   * @throws IllegalArgumentException if there is no such variant or size
   * @throws UnsupportedOperationException if the variant cannot run here; the message says why
   * @throws java.io.InterruptedIOException soon after the thread is interrupted, which it stays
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
      chosen.write(size, quietSettings(), new StreamSink(out));
    } catch (UnavailableException e) {
      throw new UnsupportedOperationException(variant + " cannot run here: " + e.getMessage(), e);
    }
    out.flush();
  }

  /** The defaults, without native code if loading it would make Java print a warning. */
  private static Settings quietSettings() {
    Set<Source> sources = Source.all();
    if (Runtime.version().feature() >= 24 && !hasNativeAccess()) {
      sources.removeAll(List.of(Source.MACHINE_CODE, Source.CUDA));
    }
    return Settings.using(sources);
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
