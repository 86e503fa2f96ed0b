package mandelbrot.internal.variant.certified;

import java.util.concurrent.atomic.AtomicBoolean;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.variant.simd.VectorGate;
import mandelbrot.internal.variant.simd.WarmUp;

/**
 * The way to {@link VectorProof}. A thread of its own has that compiled, once in a JVM, and no
 * render waits for it: until then the proofs are scalar.
 */
public final class ProofGate implements Runnable {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static volatile boolean open;

  private final Log log;

  private ProofGate(Log log) {
    this.log = log;
  }

  static void knock(Log log) {
    if (pays() && !STARTED.getAndSet(true)) {
      Thread thread = new Thread(new ProofGate(log), "mandelbrot-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Loads the classes that opening needs, for the start-up cache. */
  public static void rehearse() {
    if (pays()) {
      new ProofGate(Log.SILENT).run();
    }
  }

  static boolean isOpen() {
    return open;
  }

  /** Without the launcher's flags and cache, the warm-up costs more than it saves. */
  private static boolean pays() {
    return VectorGate.opensQuickly() && VectorGate.hasMasks();
  }

  @Override
  public void run() {
    if (WarmUp.run(new VectorProof()).isEmpty()) {
      open = true;
      log.stage("compiled the proofs for vectors");
    }
  }
}
