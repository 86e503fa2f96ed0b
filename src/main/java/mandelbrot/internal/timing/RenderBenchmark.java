package mandelbrot.internal.timing;

import java.io.IOException;
import java.util.Set;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.variant.Registry;
import mandelbrot.internal.verify.Verifier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * One render into memory, for JMH. The renderer is verified before it is timed, and again
 * afterwards, when it runs the compiled code that was timed.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls open.
public class RenderBenchmark {
  static final String WRONG_OUTPUT = "wrong output in the JMH fork";

  @Param("")
  String variant;

  @Param("0")
  int size;

  @Param("0")
  int threads;

  @Param("true")
  boolean simd;

  @Param("0")
  int device;

  @Param("0")
  long gpuMemory;

  @Param("")
  String digest;

  private Renderer renderer;

  /** Not timed. */
  @Setup
  public void open() throws UnavailableException, IOException {
    Settings settings =
        new Settings(threads, simd ? Source.all() : Set.of(), device, gpuMemory, Log.SILENT);
    renderer = Registry.find(variant).orElseThrow().open(size, settings);
    verify();
  }

  /** Timed. */
  @Benchmark
  public void render(Blackhole blackhole) throws IOException {
    renderer.renderPbm(size, blackhole::consume);
  }

  /** Not timed. */
  @TearDown
  public void close() throws IOException {
    try {
      verify();
    } finally {
      renderer.close();
    }
  }

  private void verify() throws IOException {
    String actual = Verifier.digestOf(renderer, size);
    if (!actual.equals(digest)) {
      throw new IOException(WRONG_OUTPUT + ": its MD5 is " + actual + ", not " + digest);
    }
  }
}
