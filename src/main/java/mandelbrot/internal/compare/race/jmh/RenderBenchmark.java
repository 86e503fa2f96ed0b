package mandelbrot.internal.compare.race.jmh;

import java.io.IOException;
import java.util.List;
import mandelbrot.internal.compare.programs.EntryFailure;
import mandelbrot.internal.render.Renderer;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.variant.Variants;
import mandelbrot.internal.verify.Verifier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * One render of a variant into memory, for JMH. The renderer is verified before it is timed, and
 * again afterwards, when it runs the compiled code that was timed.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class RenderBenchmark {
  private JmhJob job;
  private Renderer renderer;

  /** Not timed. */
  @Setup
  public void open(Blackhole blackhole)
      throws UnavailableException, IOException, InterruptedException {
    open(JmhJob.in(System.getenv()));
    Settling.warmUp(
        () -> {
          long start = System.nanoTime();
          render(blackhole);
          return System.nanoTime() - start;
        },
        System::nanoTime);
  }

  public void open(JmhJob job) throws UnavailableException, IOException {
    this.job = job;
    renderer =
        Variants.BUILT_IN.find(job.subject().name()).orElseThrow().open(job.size(), job.settings());
    verify();
  }

  /** Timed. */
  @Benchmark
  public void render(Blackhole blackhole) throws IOException {
    renderer.renderPbm(job.size(), blackhole::consume);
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
    String actual = Verifier.digestOf(renderer, job.size());
    if (!actual.equals(job.digest())) {
      throw new EntryFailure(
          "wrong output", List.of("Its MD5 is " + actual + ", not " + job.digest() + "."));
    }
  }
}
