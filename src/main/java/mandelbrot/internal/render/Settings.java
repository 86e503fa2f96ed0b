package mandelbrot.internal.render;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a variant may use the machine. No setting changes the picture.
 *
 * @param threads the most threads that may compute at once
 * @param sources the techniques that the user has left on
 * @param device the GPU's number, among those that CUDA_VISIBLE_DEVICES leaves
 * @param gpuMemory the most bytes to allocate on the GPU
 */
public record Settings(int threads, Set<Source> sources, int device, long gpuMemory, Log log) {
  /** The default bound on GPU memory. */
  public static final long GPU_MEMORY = 256L << 20;

  /** The first GPU, silence, and all usable cores if threads are among those techniques. */
  public static Settings using(Set<Source> sources) {
    int threads = sources.contains(Source.THREADS) ? Runtime.getRuntime().availableProcessors() : 1;
    return new Settings(threads, sources, 0, GPU_MEMORY, Log.SILENT);
  }

  /** How many of the threads can run at the same moment. */
  public int cores() {
    return Math.min(threads, Runtime.getRuntime().availableProcessors());
  }

  public boolean allows(Source source) {
    return sources.contains(source);
  }

  /** The options that give another process of the suite these settings. */
  public List<String> options() {
    List<String> options = new ArrayList<>(List.of("--threads=" + threads));
    if (!sources.equals(Source.all())) {
      Stream<String> off = Source.all().stream().filter(it -> !allows(it)).map(Source::label);
      options.add("--sources=-" + String.join(",-", off.toList()));
    }
    if (device != 0) {
      options.add("--device=" + device);
    }
    if (gpuMemory != GPU_MEMORY) {
      options.add("--gpu-memory=" + gpuMemory);
    }
    return options;
  }

  public Settings withThreads(int count) {
    return new Settings(count, sources, device, gpuMemory, log);
  }
}
