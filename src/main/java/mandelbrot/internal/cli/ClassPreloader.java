package mandelbrot.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.compare.programs.Compilation;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.output.Descriptors;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.variant.PlanFile;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.render.variant.cuda.Cuda;

/**
 * Loads the classes that a start-up cache is to hold. {@link CacheMaker} runs this once to have the
 * JVM archive them, ready parsed and verified. An archive holds no pixels, and serves every
 * --sources, so the GPU's driver is not started for it.
 */
final class ClassPreloader {
  /** A program that is much like a solution, as far as the compiler is concerned. */
  private static final String PROGRAM =
      """
      import java.util.*;
      import java.util.concurrent.*;
      public class Sample {
        record Row(int y, byte[] bits) {}
        public static void main(String[] args) throws Exception {
          int n = Integer.parseInt(args[0]);
          List<Future<Row>> rows = new ArrayList<>();
          try (var out = new java.io.BufferedOutputStream(System.out)) {
            for (int y = 0; y < n; y++) {
              rows.add(ForkJoinPool.commonPool().submit(() -> new Row(n, new byte[(n + 7) / 8])));
            }
            out.write(("P4\\n" + n).getBytes());
            for (Future<Row> row : rows) out.write(n > 2.0 * Math.abs(n) ? row.get().bits() : null);
          }
        }
      }
      """;

  private final Terminal terminal = Terminal.system();
  private final Variants variants = Variants.BUILT_IN;

  private ClassPreloader() {}

  /**
   * For the cache of the commands, or that of renders. It works in the cache's directory, which
   * knows the names of its files and deletes them.
   */
  static void run(boolean commands) throws IOException {
    ClassPreloader preloader = new ClassPreloader();
    preloader.renders();
    if (commands) {
      preloader.commands();
    }
  }

  private void renders() {
    Descriptors.aStandardStreamIsClosed();
    for (Variant variant : variants.all()) {
      if (!variant.needs().contains(Source.CUDA)) {
        run(variant.label(), "200", "--threads=2", "--output=/dev/null");
      }
    }
    run("1000", "--sources=-cuda");
    run("certified", "8", "--sources=-machine-code");
    // The first makes the file, and the second replaces it.
    run("single-threaded", "200", "-o", "sample.png");
    run("certified", "200", "-o", "sample.png");

    PlanFile.preloadClasses();
    // Without a GPU this would only make the archive, and so every start, heavier.
    if (Host.mayHaveGpu()) {
      Cuda.preloadClasses();
    }
  }

  private void commands() throws IOException {
    run("--help");
    run("single-threaded", "8", "-o", "sample.8");
    run("verify", "single-threaded", "--exec", "cat sample.{n}", "--size", "8");
    run(
        "compare --exec=a=cat<sample.{n} --exec=b=cat<sample.{n} --size=8 --runs=5 --export=sample.json"
            .split(" ", -1));
    run("report", "sample.json", "--reference=a", "--fail-if-slower=10");
    Files.writeString(Path.of("Sample.java"), PROGRAM);
    Compilation.main(new String[] {"Sample.java", ".", "-cp", "."});
  }

  private void run(String... args) {
    Main.run(args, terminal, variants);
  }
}
