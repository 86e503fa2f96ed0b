package mandelbrot.internal.render.variant;

import static mandelbrot.internal.render.Source.SHORTCUTS;
import static mandelbrot.internal.render.Source.SIMD;
import static mandelbrot.internal.render.Source.THREADS;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import mandelbrot.internal.contract.Plane;
import mandelbrot.internal.render.KernelRenderer;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.certified.Certified;
import mandelbrot.internal.render.variant.cuda.Cuda;
import mandelbrot.internal.render.variant.simd.ArrayTile;
import mandelbrot.internal.render.variant.simd.MachineKernel;
import mandelbrot.internal.render.variant.simd.VectorGate;

/** Every variant, in the order in which to read them. A variant's class loads only when opened. */
@SuppressWarnings("ImmutableEnumChecker") // The array is never changed or handed out.
public enum Registry implements Variant {
  SINGLE_THREADED("the contract, written plainly"),
  THREAD_PER_ROW("each row is a task of its own, on all cores", THREADS),
  UNROLLED_DOUBLES("independent pixels side by side in scalar doubles", THREADS),
  AUTO_VECTORISED("array loops that the JIT turns into SIMD", THREADS, SIMD),
  VECTOR("SIMD through the Vector API", THREADS, SIMD),
  MACHINE_CODE("SIMD in machine code that Java assembles", THREADS, SIMD, Source.MACHINE_CODE),
  CERTIFIED("proves whole tiles black or white, iterates the rest", THREADS, SHORTCUTS),
  CUDA("every pixel on an NVIDIA GPU, in overlapping bands", Source.CUDA);

  private final String idea;
  private final Source[] needs;

  Registry(String idea, Source... needs) {
    this.idea = idea;
    this.needs = needs;
  }

  @Override
  public Renderer open(int size, Settings settings) throws UnavailableException, IOException {
    int threads = settings.threads();
    return switch (this) {
      case SINGLE_THREADED -> new SingleThreaded(size);
      case THREAD_PER_ROW -> new ThreadPerRow(size, threads, Plane.realParts(size));
      case UNROLLED_DOUBLES -> new KernelRenderer(size, threads, new UnrolledDoubles(size));
      case AUTO_VECTORISED ->
          new KernelRenderer(size, threads, new ArrayTile(Plane.realParts(size)));
      case VECTOR -> new KernelRenderer(size, threads, VectorGate.kernel(size, settings.log()));
      case MACHINE_CODE ->
          new KernelRenderer(size, threads, MachineKernel.open(size, settings.log()));
      case CERTIFIED -> new Certified(size, settings);
      case CUDA -> Cuda.HERE.open(size, settings);
    };
  }

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public String idea() {
    return idea;
  }

  @Override
  public Set<Source> needs() {
    return new LinkedHashSet<>(Arrays.asList(needs));
  }
}
