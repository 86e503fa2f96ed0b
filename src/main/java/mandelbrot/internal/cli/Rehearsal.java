package mandelbrot.internal.cli;

import java.util.Arrays;
import java.util.List;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.plan.PlanFile;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.variant.Registry;
import mandelbrot.internal.variant.Variant;

/**
 * Loads the classes that renders need. The launcher runs this once to have the JVM archive them,
 * ready parsed and verified; the archive holds no pixels.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** The options are the user's --sources: what is off is not loaded here either. */
  static void run(String[] options, Terminal terminal) {
    Variants variants = new Variants(List.of(Registry.values()));
    for (Variant variant : variants.all()) {
      // Without a GPU this would only make the archive, and so every start, heavier.
      if (!variant.needs().contains(Source.CUDA) || Host.mayHaveGpu()) {
        Main.run(join(options, variant.label(), "200", "--threads=2"), terminal, variants);
      }
    }
    if (Main.run(join(options, "1000", "--sources=-cuda"), terminal, variants) == ExitCode.USAGE) {
      // The options are mistyped. Unlike exiting, halting writes no archive for them.
      Runtime.getRuntime().halt(ExitCode.USAGE);
    }
    PlanFile.rehearse();
  }

  private static String[] join(String[] options, String... words) {
    String[] args = Arrays.copyOf(options, options.length + words.length);
    System.arraycopy(words, 0, args, options.length, words.length);
    return args;
  }
}
