package mandelbrot.internal.render.variant.cuda;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import mandelbrot.internal.contract.Pbm;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.UnavailableException;

/**
 * Every pixel iterated on an NVIDIA GPU, with nothing installed but the driver: the kernel ships as
 * PTX, which the driver compiles for whatever card it has.
 *
 * <p>Read mandelbrot.cu for the arithmetic, {@link Pipeline} for how bands overlap, and {@link
 * SpotCheck} for why the GPU is not taken at its word.
 */
public record Cuda(DriverSearch search) {
  /** With the driver that this machine has. */
  public static final Cuda HERE = new Cuda(DriverSearch.ofThisMachine());

  /** Holds the GPU until it is closed, or acquires nothing. Any thread may use it. */
  public Renderer open(int size, Settings settings) throws UnavailableException, IOException {
    Installation installation = search.find(settings.log());
    Installation.Gpu gpu = installation.gpu(settings.device());
    int rowBytes = Pbm.rowBytes(size);
    if (settings.gpuMemory() < rowBytes) {
      throw new UnavailableException(
          "a row takes " + rowBytes + " bytes, but --gpu-memory allows " + settings.gpuMemory(),
          "Raise --gpu-memory");
    }
    try {
      Context context = new Context(installation.driver(), gpu.handle());
      try {
        return new Pipeline(context, gpu.label(), size, settings);
      } catch (DriverException | IOException | RuntimeException | Error e) {
        DriverException also = context.releaseAll();
        if (also != null) {
          e.addSuppressed(also);
        }
        throw e;
      }
    } catch (DriverException e) {
      throw e.whileOpening(gpu.label());
    }
  }

  /** Loads the classes that call a driver, but no driver. */
  public static void preloadClasses() {
    try {
      new JnaLoader().load("c");
    } catch (LinkageError | IOException expected) {
      // The C library has none of a driver's functions.
    }
  }

  /** A line for the driver and one for each GPU, or the reason why there are none. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    try {
      Installation installation = search.find(Log.SILENT);
      lines.add("driver " + installation.label());
      List<String> gpus = installation.gpuLabels();
      lines.addAll(gpus.isEmpty() ? List.of("no GPU is visible") : gpus);
    } catch (UnavailableException | DriverException e) {
      lines.add(String.valueOf(e.getMessage()));
    }
    return lines;
  }

  /** An estimate for the chosen GPU, if it is there. Starts the driver, but creates no context. */
  public OptionalDouble pixelsPerSecond(Settings settings) {
    try {
      Installation installation = search.find(settings.log());
      return OptionalDouble.of(installation.pixelsPerSecond(installation.gpu(settings.device())));
    } catch (UnavailableException | DriverException e) {
      settings.log().stage("the GPU cannot be used: " + e.getMessage());
      return OptionalDouble.empty();
    }
  }
}
