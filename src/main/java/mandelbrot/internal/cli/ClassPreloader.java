package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.PlanFile;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.render.variant.cuda.Cuda;
import mandelbrot.internal.startup.CacheMaker;

/**
 * Loads the classes that renders need. {@link CacheMaker} runs this once to have the JVM archive
 * them, ready parsed and verified. The archive holds no pixels, and serves every --sources, so the
 * GPU's driver is not started for it.
 */
final class ClassPreloader {
  private ClassPreloader() {}

  static void run() throws IOException {
    Path scratch = Path.of("");
    Terminal terminal = Terminal.system();
    Descriptors.aStandardStreamIsClosed();
    Variants variants = Variants.BUILT_IN;
    for (Variant variant : variants.all()) {
      if (!variant.needs().contains(Source.CUDA)) {
        String[] args = {variant.label(), "200", "--threads=2", "--output=/dev/null"};
        Main.run(args, terminal, variants);
      }
    }
    Main.run(new String[] {"1000", "--sources=-cuda"}, terminal, variants);
    Main.run(new String[] {"certified", "8", "--sources=-machine-code"}, terminal, variants);

    // The first makes the file, and the second replaces it.
    Path picture = scratch.resolve("picture.png");
    for (String variant : List.of("single-threaded", "certified")) {
      Main.run(new String[] {variant, "200", "-o", picture.toString()}, terminal, variants);
    }
    Files.deleteIfExists(picture);

    PlanFile.preloadClasses();
    // Without a GPU this would only make the archive, and so every start, heavier.
    if (Host.mayHaveGpu()) {
      Cuda.preloadClasses();
    }
  }
}
