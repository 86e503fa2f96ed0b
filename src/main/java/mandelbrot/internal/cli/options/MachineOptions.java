package mandelbrot.internal.cli.options;

import java.util.ArrayList;
import java.util.List;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import picocli.CommandLine.Option;

/**
 * The options that say what a variant may use. Values stay text until {@link Values} reads them.
 */
public final class MachineOptions {
  @Option(
      names = "--sources",
      paramLabel = "EDITS",
      description =
          "Turn techniques off (-) or on (+), left to right: threads, simd, machine-code,"
              + " shortcuts, cuda, all."
              + " For example --sources=-cuda,-shortcuts.")
  public List<String> sourceEdits = new ArrayList<>();

  @Option(names = "--device", paramLabel = "N", description = "The GPU's number (default: 0).")
  public String device = "0";

  @Option(
      names = "--gpu-memory",
      paramLabel = "SIZE",
      description = "The most GPU memory to use, such as 64M (default: 256M).")
  public String gpuMemory = "" + Settings.GPU_MEMORY;

  public Settings settings(Log log) {
    return new Settings(
        Runtime.getRuntime().availableProcessors(),
        Values.sources(sourceEdits),
        Values.integer("--device", device, 0, 1023),
        Values.bytes("--gpu-memory", gpuMemory),
        log);
  }
}
